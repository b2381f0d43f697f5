find_package(pugixml REQUIRED)

trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
trowel_add_executable(trowel_bench ${sources})
target_link_libraries(trowel_bench PRIVATE
    trowel_scenes trowel_bots trowel::formats trowel::store trowel::physics Jolt::Jolt pugixml::pugixml)
