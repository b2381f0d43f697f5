# glm is used as headers alone. Its own CMake package may name a compiled library, which WebAssembly could not link.
find_path(TROWEL_GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)

trowel_add_library(core geometry world wire rules tools net)
target_include_directories(trowel_core SYSTEM PUBLIC ${TROWEL_GLM_INCLUDE_DIR})
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Its budget for inlining suits one file. In a folder's worth it runs out, and leaves vector sums as calls.
    target_compile_options(trowel_core PRIVATE --param=inline-unit-growth=200)
endif()

if(TROWEL_STORE)
    find_package(SQLite3 3.37 REQUIRED)
    find_package(Threads REQUIRED)
    trowel_add_library(store store)
    target_include_directories(trowel_store SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
    target_link_libraries(trowel_store PUBLIC trowel::core PRIVATE ${SQLite3_LIBRARIES} Threads::Threads)
endif()

if(TROWEL_FORMATS)
    find_package(nlohmann_json 3.11 REQUIRED)
    find_path(TROWEL_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
    find_package(pugixml REQUIRED)
    find_path(TROWEL_UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
    find_library(TROWEL_UTF8PROC_LIBRARY utf8proc REQUIRED)
    find_library(TROWEL_LZ4_LIBRARY lz4 REQUIRED)
    find_library(TROWEL_ZSTD_LIBRARY zstd REQUIRED)
    trowel_add_library(formats formats)
    target_include_directories(trowel_formats SYSTEM PRIVATE ${TROWEL_TOML_INCLUDE_DIR} ${TROWEL_UTF8PROC_INCLUDE_DIR})
    target_link_libraries(trowel_formats
        PUBLIC trowel::core
        PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml
            ${TROWEL_LZ4_LIBRARY} ${TROWEL_ZSTD_LIBRARY} ${TROWEL_UTF8PROC_LIBRARY})
endif()

if(TROWEL_PHYSICS)
    trowel_add_library(physics physics)
    target_link_libraries(trowel_physics PUBLIC trowel::core PRIVATE Jolt::Jolt)
    target_compile_definitions(trowel_physics INTERFACE TROWEL_HAS_PHYSICS)
endif()

if(TROWEL_NAV)
    find_path(TROWEL_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
    find_library(TROWEL_RECAST_LIBRARY Recast REQUIRED)
    find_library(TROWEL_DETOUR_LIBRARY Detour REQUIRED)
    trowel_add_library(nav nav)
    target_include_directories(trowel_nav SYSTEM PRIVATE ${TROWEL_RECAST_INCLUDE_DIR})
    target_link_libraries(trowel_nav PUBLIC trowel::core PRIVATE ${TROWEL_RECAST_LIBRARY} ${TROWEL_DETOUR_LIBRARY})
    target_compile_definitions(trowel_nav INTERFACE TROWEL_HAS_NAV)
endif()
