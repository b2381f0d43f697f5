# These link only with clang's libFuzzer, so they are built by name, in the fuzz preset.
function(trowel_add_fuzzer name)
    trowel_add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
    target_link_libraries(fuzz_${name} PRIVATE trowel::store trowel::roblox)
    trowel_use_header(fuzz_${name} JSON nlohmann/json.hpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

trowel_add_fuzzer(roblox_binary)
trowel_add_fuzzer(roblox_xml)
trowel_add_fuzzer(game)
trowel_add_fuzzer(room)
trowel_add_fuzzer(replica)

set(program ${PROJECT_SOURCE_DIR}/apps/trowel)
trowel_find_sources(script_sources ${program}/exchange)
trowel_add_fuzzer(script ${script_sources} ${program}/files.cpp ${program}/life.cpp ${program}/script_operations.cpp)
target_include_directories(fuzz_script PRIVATE ${program})
