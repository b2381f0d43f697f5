find_library(TROWEL_BOOST_URL_LIBRARY boost_url REQUIRED)
find_library(TROWEL_SODIUM_LIBRARY sodium REQUIRED)
find_library(TROWEL_UTF8PROC_LIBRARY utf8proc REQUIRED)
find_library(TROWEL_DRACO_LIBRARY draco REQUIRED)
find_library(TROWEL_MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)

trowel_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
trowel_add_executable(trowel ${sources})
trowel_optimise_lightly(trowel)
# GCC takes the recycling allocator of Asio's coroutine frames for a mismatch, once it has inlined only one side of it.
target_compile_options(trowel PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
target_compile_definitions(trowel PRIVATE TROWEL_VERSION="${PROJECT_VERSION}")
target_include_directories(trowel PRIVATE .)
trowel_use_header(trowel BOOST boost/beast.hpp)
trowel_use_header(trowel CLI11 CLI/CLI.hpp)
trowel_use_header(trowel JSON nlohmann/json.hpp)
trowel_use_header(trowel SODIUM sodium.h)
trowel_use_header(trowel UTF8PROC utf8proc.h)
trowel_use_header(trowel CGLTF cgltf.h HINTS ${PROJECT_SOURCE_DIR}/.tools/cgltf)
trowel_use_header(trowel DRACO draco/compression/decode.h)
trowel_use_header(trowel MESHOPTIMIZER meshoptimizer.h)
# Its private names must not reach our own files.
set_source_files_properties(models/cgltf_source.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Every message of every page passes through it.
set_source_files_properties(server/page_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
target_link_libraries(trowel PRIVATE
    trowel::store trowel::lua trowel::roblox
    ${TROWEL_BOOST_URL_LIBRARY} ${TROWEL_SODIUM_LIBRARY} ${TROWEL_UTF8PROC_LIBRARY}
    ${TROWEL_DRACO_LIBRARY} ${TROWEL_MESHOPTIMIZER_LIBRARY})
target_link_libraries(trowel PRIVATE $<TARGET_NAME_IF_EXISTS:trowel_physics> $<TARGET_NAME_IF_EXISTS:trowel_nav>
    $<TARGET_NAME_IF_EXISTS:trowel_postgres>)
if(WIN32)
    target_link_libraries(trowel PRIVATE ws2_32 mswsock iphlpapi)
    target_compile_definitions(trowel PRIVATE BOOST_ALL_NO_LIB SODIUM_STATIC UTF8PROC_STATIC)
    # A connection moves to its world's thread, and Wine cannot take a socket off a completion port.
    target_compile_definitions(trowel PRIVATE BOOST_ASIO_DISABLE_IOCP)
endif()
