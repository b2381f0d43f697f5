# A project of its own: copy this folder anywhere. It uses an installed Trowel, or with TROWEL_GIT_URL fetches one.
cmake_minimum_required(VERSION 3.25)
project(trowel_examples LANGUAGES C CXX)

set(TROWEL_GIT_URL "" CACHE STRING "Where to fetch Trowel from")
set(TROWEL_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(TROWEL_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(trowel GIT_REPOSITORY ${TROWEL_GIT_URL} GIT_TAG ${TROWEL_GIT_TAG})
    FetchContent_MakeAvailable(trowel)
elseif(NOT TARGET trowel::core)
    find_package(trowel 0.1 REQUIRED)
endif()

add_executable(first first.cpp)
target_link_libraries(first PRIVATE trowel::core)

add_executable(teams teams.cpp)
target_link_libraries(teams PRIVATE trowel::core)

if(TARGET trowel::c)
    foreach(name hut editor)
        add_executable(${name} ${name}.c)
        set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
        target_link_libraries(${name} PRIVATE trowel::c)
    endforeach()
endif()
