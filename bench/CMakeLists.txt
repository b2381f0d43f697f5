if(EMSCRIPTEN)
    trowel_add_executable(trowel_bench wasm/main.cpp dragging/steps.cpp)
    target_link_libraries(trowel_bench PRIVATE trowel_scenes trowel::core)
    trowel_run_in_node(trowel_bench)
    return()
endif()

find_package(embree 4 REQUIRED)
trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/wasm/main.cpp$")
trowel_add_executable(trowel_bench ${sources})
trowel_use_header(trowel_bench BOOST boost/graph/dijkstra_shortest_paths.hpp)
target_link_libraries(trowel_bench PRIVATE
    trowel_scenes trowel_bots trowel::roblox trowel::store trowel::physics trowel::lua
    trowel_needs::roblox trowel_needs::store trowel_needs::physics embree)
target_compile_definitions(trowel_bench PRIVATE
    TROWEL_WASM_BENCH="${PROJECT_BINARY_DIR}/wasm/bin/trowel_bench.cjs"
    TROWEL_BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
