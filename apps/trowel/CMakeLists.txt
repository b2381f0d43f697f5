find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(TROWEL_BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(TROWEL_SODIUM_LIBRARY sodium REQUIRED)
find_path(TROWEL_SODIUM_INCLUDE_DIR sodium.h REQUIRED)

trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
trowel_add_executable(trowel ${sources})
target_compile_definitions(trowel PRIVATE TROWEL_VERSION="${PROJECT_VERSION}")
target_include_directories(trowel PRIVATE .)
target_include_directories(trowel SYSTEM PRIVATE
    ${TROWEL_BOOST_INCLUDE_DIR} ${TROWEL_SODIUM_INCLUDE_DIR} ${TROWEL_UTF8PROC_INCLUDE_DIR} ${SQLite3_INCLUDE_DIRS})
target_link_libraries(trowel PRIVATE
    trowel::store trowel::formats CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads
    ${TROWEL_SODIUM_LIBRARY} ${TROWEL_UTF8PROC_LIBRARY} ${SQLite3_LIBRARIES})
target_link_libraries(trowel PRIVATE $<TARGET_NAME_IF_EXISTS:trowel_physics> $<TARGET_NAME_IF_EXISTS:trowel_nav>)
