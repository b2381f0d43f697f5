# Makes one of the npm package's modules, from the sources in a folder.
function(trowel_add_module target name folder)
    trowel_find_sources(sources ${folder})
    trowel_add_executable(${target} ${sources})
    trowel_optimise_lightly(${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(${target} PRIVATE ..)
    target_link_libraries(${target} PRIVATE trowel::lua embind)
    target_link_options(${target} PRIVATE
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
        "-sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore")
    # Without dynamic execution the page needs no 'unsafe-eval'. Embind's invokers must then be generated ahead of time:
    # the ones it would use otherwise keep one array of arguments for all calls, so a hook that calls back frees a string
    # twice.
    target_link_options(${target} PRIVATE -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT)
    # pixi.toml picks a binaryen that works, though it is not the version that Emscripten expects.
    target_link_options(${target} PRIVATE -Wno-version-check)
    # AddressSanitizer's shadow memory comes on top of this, and the two must fit in 4 GB.
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
        target_link_options(${target} PRIVATE -sMAXIMUM_MEMORY=1536MB)
    else()
        target_link_options(${target} PRIVATE -sMAXIMUM_MEMORY=4GB)
    endif()
endfunction()

trowel_add_module(trowel_wasm trowel ${CMAKE_CURRENT_SOURCE_DIR})
trowel_add_module(trowel_wasm_lua trowel-lua ${PROJECT_SOURCE_DIR}/bindings/wasm_lua)
