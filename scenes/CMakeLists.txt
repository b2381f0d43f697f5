# Scenes and slow, independent answers, for both the tests and the benchmarks.
trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(trowel_scenes OBJECT ${sources})
trowel_configure(trowel_scenes)
target_include_directories(trowel_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(trowel_scenes PRIVATE TROWEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Each program links a build of the core of its own choosing.
target_include_directories(trowel_scenes PUBLIC $<TARGET_PROPERTY:trowel_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(trowel_scenes SYSTEM PUBLIC ${TROWEL_GLM_INCLUDE_DIR})
