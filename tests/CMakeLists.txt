# The digest prints what one seeded session comes to, so that every build of the core can be held to the same answer.
trowel_add_executable(trowel_digest digest/main.cpp)
target_link_libraries(trowel_digest PRIVATE trowel_scenes trowel::core)
if(EMSCRIPTEN)
    trowel_run_in_node(trowel_digest)
    return()
endif()

# A test's own lines take far longer to optimise than to run, though not under a sanitizer.
function(trowel_leave_unoptimised target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

find_package(GTest REQUIRED)
include(GoogleTest)

trowel_find_sources(core_sources ${CMAKE_CURRENT_SOURCE_DIR}/core)
add_library(trowel_core_tests OBJECT ${core_sources})
trowel_configure(trowel_core_tests)
trowel_leave_unoptimised(trowel_core_tests)
target_link_libraries(trowel_core_tests PUBLIC trowel_scenes GTest::gtest_main)

if(TROWEL_STORE AND TROWEL_FORMATS)
    trowel_find_sources(file_sources ${CMAKE_CURRENT_SOURCE_DIR}/files)
    trowel_add_executable(trowel_tests ${file_sources})
    trowel_leave_unoptimised(trowel_tests)
    find_package(nlohmann_json REQUIRED)
    target_link_libraries(trowel_tests PRIVATE
        trowel_core_tests trowel_scenes trowel::store trowel::formats nlohmann_json::nlohmann_json)
    target_compile_definitions(trowel_tests PRIVATE TROWEL_TEST_GAMES="${CMAKE_CURRENT_SOURCE_DIR}/games"
        TROWEL_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files" TROWEL_TEST_WORLDS="${CMAKE_CURRENT_SOURCE_DIR}/worlds")
    foreach(layer physics nav)
        if(TARGET trowel_${layer})
            target_sources(trowel_tests PRIVATE ${layer}/${layer}_test.cpp)
            target_link_libraries(trowel_tests PRIVATE trowel::${layer})
        endif()
    endforeach()
    gtest_discover_tests(trowel_tests DISCOVERY_MODE PRE_TEST)
    add_subdirectory(fuzz)
endif()

if(TROWEL_PROGRAM)
    trowel_find_sources(server_sources ${CMAKE_CURRENT_SOURCE_DIR}/server)
    trowel_add_executable(trowel_server_tests ${server_sources} ../apps/trowel/server/open_pages.cpp)
    target_include_directories(trowel_server_tests PRIVATE ../apps/trowel)
    target_link_libraries(trowel_server_tests PRIVATE trowel_bots trowel_scenes trowel::store GTest::gtest_main)
    gtest_discover_tests(trowel_server_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX server.)
endif()

# The same tests again, on a core without vector instructions.
trowel_add_library(portable_core geometry world wire rules tools net)
target_include_directories(trowel_portable_core SYSTEM PUBLIC ${TROWEL_GLM_INCLUDE_DIR})
target_compile_definitions(trowel_portable_core PUBLIC TROWEL_PORTABLE)

trowel_add_executable(trowel_portable_tests)
target_link_libraries(trowel_portable_tests PRIVATE trowel_core_tests trowel_scenes trowel::portable_core)
gtest_discover_tests(trowel_portable_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX portable.)

trowel_add_executable(trowel_portable_digest digest/main.cpp)
target_link_libraries(trowel_portable_digest PRIVATE trowel_scenes trowel::portable_core)
