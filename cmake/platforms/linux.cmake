# Builds for any x86-64 Linux with glibc 2.28 or later. What it makes needs no library but glibc.
set(tools ${CMAKE_CURRENT_LIST_DIR}/../../.pixi/envs/native/bin/x86_64-conda-linux-gnu)
set(link_flags "-static-libstdc++ -static-libgcc")
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
