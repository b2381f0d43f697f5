trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
trowel_add_executable(trowel_wasm ${sources})
trowel_optimise_lightly(trowel_wasm)
set_target_properties(trowel_wasm PROPERTIES OUTPUT_NAME trowel)
target_include_directories(trowel_wasm PRIVATE ..)
target_link_libraries(trowel_wasm PRIVATE trowel::script embind)
target_link_options(trowel_wasm PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    "-sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore")
# Without dynamic execution the page needs no 'unsafe-eval'. Embind's invokers must then be generated ahead of time: the
# ones it would use otherwise keep one array of arguments for all calls, so a hook that calls back frees a string twice.
target_link_options(trowel_wasm PRIVATE -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT)
# pixi.toml picks a binaryen that works, though it is not the version that Emscripten expects.
target_link_options(trowel_wasm PRIVATE -Wno-version-check)
# AddressSanitizer's shadow memory comes on top of this, and the two must fit in 4 GB.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_link_options(trowel_wasm PRIVATE -sMAXIMUM_MEMORY=1536MB)
else()
    target_link_options(trowel_wasm PRIVATE -sMAXIMUM_MEMORY=4GB)
endif()
