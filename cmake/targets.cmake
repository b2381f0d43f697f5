# Gives one of our own targets the project's options. Only those marked PUBLIC reach a game that links it.
function(trowel_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # A fused multiply-add rounds differently, and the room and the page must get the same bits.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    endif()
    if(TROWEL_WARNINGS_AS_ERRORS)
        set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
    endif()
    if(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -msimd128)
        # Otherwise a hook that throws would end the page, where the room only refuses. All of a module must agree.
        target_compile_options(${target} PUBLIC -fwasm-exceptions)
        target_link_options(${target} PUBLIC -fwasm-exceptions)
    elseif(TROWEL_AVX2)
        target_compile_options(${target} PRIVATE -mavx2)
    endif()
endfunction()

# Sets `variable` to every source file below the given folders.
function(trowel_find_sources variable)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Makes `trowel::<name>` from the given folders of src/.
function(trowel_add_library name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
    trowel_find_sources(sources ${ARGN})
    add_library(trowel_${name} STATIC ${sources})
    add_library(trowel::${name} ALIAS trowel_${name})
    target_include_directories(trowel_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    trowel_configure(trowel_${name})
endfunction()

function(trowel_add_executable name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    trowel_configure(${name})
endfunction()
