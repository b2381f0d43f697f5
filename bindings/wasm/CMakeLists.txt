trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
trowel_add_executable(trowel_wasm ${sources})
set_target_properties(trowel_wasm PROPERTIES OUTPUT_NAME trowel)
target_include_directories(trowel_wasm PRIVATE ..)
trowel_use_header(trowel_wasm JSON nlohmann/json.hpp)
target_link_libraries(trowel_wasm PRIVATE trowel::formats embind)
# Without dynamic execution the page needs no 'unsafe-eval'.
target_link_options(trowel_wasm PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
