# Builds for any x86-64 Linux with glibc 2.28 or later. What it makes needs no library but glibc and libgcc_s.
set(tools ${CMAKE_CURRENT_LIST_DIR}/../../.pixi/envs/native/bin/x86_64-conda-linux-gnu)
# With a copy of the unwinder too, an exception from a game's callback would abort.
set(link_flags -static-libstdc++)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
