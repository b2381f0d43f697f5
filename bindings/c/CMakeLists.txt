trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(trowel_c SHARED ${sources})
add_library(trowel::c ALIAS trowel_c)
trowel_configure(trowel_c)
# A caller needs no C++.
set_target_properties(trowel_c PROPERTIES
    INTERFACE_COMPILE_FEATURES "" EXPORT_NAME c OUTPUT_NAME trowel SOVERSION 1 DEFINE_SYMBOL TROWEL_EXPORTS)
target_include_directories(trowel_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE ..)
target_link_libraries(trowel_c PRIVATE trowel::script $<TARGET_NAME_IF_EXISTS:trowel_lua>)
target_compile_definitions(trowel_c PRIVATE TROWEL_VERSION="${PROJECT_VERSION}")
if(TROWEL_STORE)
    target_link_libraries(trowel_c PRIVATE trowel::store)
    target_compile_definitions(trowel_c PRIVATE TROWEL_HAS_STORE)
endif()
if(UNIX AND NOT APPLE)
    # Its copies of the core and of JSON must not be taken for an engine's own.
    target_link_options(trowel_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
