# Cross-compiles for 64-bit Arm Linux, and runs the tests under qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(environment ${CMAKE_CURRENT_LIST_DIR}/../../.pixi/envs/arm)
set(tools ${environment}/bin/aarch64-conda-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${environment}/aarch64-conda-linux-gnu/sysroot)
# With a copy of the unwinder too, an exception from a game's callback would abort.
file(GLOB compiler_libraries ${environment}/lib/gcc/aarch64-conda-linux-gnu/*)
set(link_flags "-static-libstdc++ -Wl,-rpath,${compiler_libraries}")
# Its notes are about mixing with code from GCC 9.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
