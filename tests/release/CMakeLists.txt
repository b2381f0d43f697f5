# Nothing in frozen/ can be changed to suit a new warning, so none of it gets the project's options.
function(trowel_add_released_example name source library)
    add_executable(released_${name} frozen/examples/${source})
    set_target_properties(released_${name} PROPERTIES OUTPUT_NAME ${name} UNITY_BUILD OFF)
    target_link_libraries(released_${name} PRIVATE ${library})
    trowel_leave_unoptimised(released_${name})
    add_dependencies(trowel_release released_${name})
endfunction()

# Writes the frozen header's function declarations to c_functions.inc.
function(trowel_extract_released_functions)
    file(READ frozen/include/trowel.h header)
    string(REGEX MATCHALL "\nTROWEL_API [^;]+" functions "${header}")
    file(CONFIGURE OUTPUT c_functions.inc CONTENT "${functions};\n" @ONLY)
endfunction()

trowel_find_sources(protocol_sources ${CMAKE_CURRENT_SOURCE_DIR}/protocol)
trowel_add_executable(trowel_protocol_samples ${protocol_sources})
trowel_leave_unoptimised(trowel_protocol_samples)
target_include_directories(trowel_protocol_samples PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(trowel_protocol_samples PRIVATE trowel::core)

add_library(released_declarations OBJECT frozen/cpp_enums.cpp)
set_target_properties(released_declarations PROPERTIES UNITY_BUILD OFF)
target_link_libraries(released_declarations PRIVATE trowel::core)

add_custom_target(trowel_release)
add_dependencies(trowel_release trowel_protocol_samples released_declarations)

trowel_add_released_example(first first.cpp trowel::core)
trowel_add_released_example(teams teams.cpp trowel::core)

if(TROWEL_C)
    # The old header with today's library, as when a game is given a newer libtrowel and is not built again.
    trowel_add_released_example(hut hut.c $<LINK_ONLY:trowel::c>)
    target_include_directories(released_hut PRIVATE frozen/include)
    set_target_properties(released_hut PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

    trowel_extract_released_functions()
    target_sources(released_declarations PRIVATE frozen/c_layout.cpp)
    target_include_directories(released_declarations PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(released_declarations PRIVATE trowel::c)
endif()
