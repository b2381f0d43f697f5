# The rest of each platform's toolchain file, which has set `tools` to its programs' prefix, and `link_flags`.
cmake_path(NORMAL_PATH tools)
set(CMAKE_C_COMPILER ${tools}-gcc)
set(CMAKE_CXX_COMPILER ${tools}-g++)
set(CMAKE_EXE_LINKER_FLAGS_INIT ${link_flags})
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${link_flags})
# Libraries and headers come only from CMAKE_PREFIX_PATH, and never from this machine's own folders.
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
set(CMAKE_MAKE_PROGRAM $ENV{CONDA_PREFIX}/bin/ninja CACHE FILEPATH "")
