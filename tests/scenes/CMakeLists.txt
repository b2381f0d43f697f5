# Scenes and slow, independent answers, for both the tests and the benchmarks.
trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(trowel_scenes STATIC ${sources})
trowel_configure(trowel_scenes)
target_include_directories(trowel_scenes PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(trowel_scenes PRIVATE TROWEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(trowel_scenes PUBLIC trowel::core)
