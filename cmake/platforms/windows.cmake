# Cross-compiles for 64-bit Windows with MinGW-w64, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(tools ${CMAKE_CURRENT_LIST_DIR}/../../.pixi/envs/windows/bin/x86_64-w64-mingw32)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# So that the DLL and the programs need none of the compiler's own DLLs.
set(link_flags -static)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
