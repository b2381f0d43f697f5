# Builds what Trowel links as static libraries, for a platform that has no packages of them. scripts/platforms.sh unpacks
# the sources into SOURCES.
cmake_minimum_required(VERSION 3.25)
project(trowel_libraries LANGUAGES C CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -w -include cstdint")

# add_static_library(NAME FOLDER FILES pattern... HEADERS file... [INCLUDES folder...] [DEFINES macro...] [WITHOUT regex])
function(add_static_library name folder)
    cmake_parse_arguments(PARSE_ARGV 2 given "" WITHOUT "FILES;HEADERS;INCLUDES;DEFINES")
    foreach(list FILES HEADERS INCLUDES)
        list(TRANSFORM given_${list} PREPEND ${SOURCES}/${folder}/)
    endforeach()
    file(GLOB_RECURSE files ${given_FILES})
    if(given_WITHOUT)
        list(FILTER files EXCLUDE REGEX ${given_WITHOUT})
    endif()
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PRIVATE ${given_INCLUDES})
    target_compile_definitions(${name} PRIVATE ${given_DEFINES})
    install(TARGETS ${name} ARCHIVE DESTINATION lib)
    file(GLOB headers ${given_HEADERS})
    install(FILES ${headers} TYPE INCLUDE)
endfunction()

add_static_library(sqlite3 sqlite3/amalgamation FILES sqlite3.c HEADERS sqlite3.h
    DEFINES SQLITE_OMIT_LOAD_EXTENSION HAVE_USLEEP HAVE_PREAD HAVE_PWRITE HAVE_FDATASYNC)
if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

# For the tests, and for Roblox files.
add_static_library(pugixml pugixml/src FILES *.cpp HEADERS *.hpp)
add_static_library(lz4 lz4/lib FILES lz4.c HEADERS lz4.h)
add_static_library(zstd libzstd/lib FILES common/*.c compress/*.c decompress/*.c HEADERS zstd.h zstd_errors.h
    DEFINES ZSTD_DISABLE_ASM)
set(BUILD_GMOCK OFF CACHE BOOL "")
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
add_subdirectory(${SOURCES}/googletest googletest)
if(NOT WIN32)
    return()
endif()

# For the program.
add_static_library(utf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h DEFINES UTF8PROC_STATIC)
add_static_library(meshoptimizer meshoptimizer/src FILES *.cpp HEADERS meshoptimizer.h)
foreach(name Recast Detour)
    add_static_library(${name} recastnavigation/${name} FILES Source/*.cpp HEADERS Include/*.h INCLUDES Include)
endforeach()

file(COPY ${SOURCES}/libsodium/builds/msvc/version.h DESTINATION ${SOURCES}/libsodium/src/libsodium/include/sodium)
add_static_library(sodium libsodium/src/libsodium FILES *.c HEADERS include/sodium.h INCLUDES include/sodium
    DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN SODIUM_STATIC)
install(DIRECTORY ${SOURCES}/libsodium/src/libsodium/include/sodium TYPE INCLUDE)

set(features MESH_COMPRESSION_SUPPORTED POINT_CLOUD_COMPRESSION_SUPPORTED NORMAL_ENCODING_SUPPORTED
    STANDARD_EDGEBREAKER_SUPPORTED PREDICTIVE_EDGEBREAKER_SUPPORTED BACKWARDS_COMPATIBILITY_SUPPORTED
    ATTRIBUTE_INDICES_DEDUPLICATION_SUPPORTED ATTRIBUTE_VALUES_DEDUPLICATION_SUPPORTED)
list(TRANSFORM features REPLACE "(.+)" "#define DRACO_\\1\n")
file(WRITE ${SOURCES}/draco/src/draco/draco_features.h ${features})
add_static_library(draco draco/src/draco INCLUDES .. WITHOUT "_test|[^/]*encode[^/]*$|test_utils"
    FILES attributes/*.cc compression/*.cc core/*.cc mesh/*.cc metadata/*.cc point_cloud/*.cc)
target_sources(draco PRIVATE ${SOURCES}/draco/src/draco/core/encoder_buffer.cc)
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
install(DIRECTORY ${SOURCES}/draco/src/draco TYPE INCLUDE FILES_MATCHING PATTERN *.h)

# Boost.URL's sources are among its headers only up to 1.81, so that version stands beside the rest of today's Boost.
file(WRITE ${PROJECT_BINARY_DIR}/boost_url.cpp "#include <boost/url/src.hpp>\n")
add_library(boost_url STATIC ${PROJECT_BINARY_DIR}/boost_url.cpp)
target_compile_features(boost_url PRIVATE cxx_std_20)
target_include_directories(boost_url PRIVATE ${CMAKE_INSTALL_PREFIX}/include)
install(TARGETS boost_url ARCHIVE DESTINATION lib)
