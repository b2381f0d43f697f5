# shellcheck shell=bash
# What `./dev test --all` adds to the quick tests. Sourced by ./dev. Leaves a fuzzer's finds in build/fuzz.

test_for_longer() {
    say "The property tests with 20 times the cases, and 100 rounds of killing the server"
    TROWEL_EFFORT=20 ctest --test-dir build --parallel "$(nproc)" --output-on-failure --progress
}

test_with_sanitizers() {
    say "The library and the program, under AddressSanitizer and UndefinedBehaviorSanitizer"
    build_preset sanitize build/sanitize trowel trowel_tests trowel_server_tests
    ln -sfn ../share build/sanitize/share
    ctest --test-dir build/sanitize --parallel "$(nproc)" --output-on-failure --progress
    TROWEL_PROGRAM=$PWD/build/sanitize/bin/trowel test_from_outside
}

test_threads() {
    say "The server, under ThreadSanitizer"
    build_preset threads build/threads trowel trowel_server_tests
    ln -sfn ../share build/threads/share
    ctest --test-dir build/threads --parallel "$(nproc)" --output-on-failure --progress -R '^server'
    TROWEL_PROGRAM=$PWD/build/threads/bin/trowel node --test --test-concurrency=1 --test-reporter=spec \
        tests/program/{access,serve,transfers,upkeep}.test.js tests/browser/{building,together}.test.js
}

test_behind_nginx() {
    say "The page over TLS, behind nginx"
    if [[ ! -x /usr/sbin/nginx || ! -x /usr/bin/openssl ]]; then
        install_from_debian "This needs Debian's nginx" nginx-light openssl
    fi
    node --test --test-reporter=spec tests/proxy/nginx.test.js
}

fuzz() {
    local seconds=${TROWEL_FUZZ_SECONDS:-45} corpus=build/fuzz/corpus name
    build_preset fuzz build/fuzz fuzz_roblox_binary fuzz_roblox_xml fuzz_game fuzz_script fuzz_room fuzz_replica
    mkdir -p "$corpus"/{roblox_binary,roblox_xml,game,script,room,replica}
    cp games/new-game.toml tests/games/*.toml tests/games/kit/game.toml "$corpus/game/"
    cp tests/fuzz/script.jsonl "$corpus/script/"
    node --input-type=module --eval 'import { hut } from "./tests/support/roblox.js"; process.stdout.write(hut);' \
        >"$corpus/roblox_binary/hut.rbxm"
    local world=tests/worlds/format-5.world
    quietly build/bin/trowel export "$corpus/roblox_binary/world.rbxl" tests/worlds --world "$world"
    quietly build/bin/trowel export "$corpus/roblox_xml/world.rbxlx" tests/worlds --world "$world"
    quietly build/bin/trowel export "$corpus/script/world.jsonl" tests/worlds --world "$world"
    cp tests/files/old-hut.rbxmx "$corpus/roblox_xml/"
    for name in roblox_binary roblox_xml game script room replica; do
        say "Fuzzing $name for $seconds seconds"
        quietly "build/fuzz/bin/fuzz_$name" "$corpus/$name" "-max_total_time=$seconds" -timeout=10 \
            "-artifact_prefix=build/fuzz/$name-"
    done
}

test_with_system_compiler() {
    say "The core as a game would build it: with the system's compiler, CMake and glm"
    if [[ ! -x /usr/bin/g++ || ! -x /usr/bin/cmake || ! -x /usr/bin/make || ! -d /usr/include/glm || ! -d /usr/include/gtest ]]; then
        install_from_debian "This needs the system's own tools" g++ cmake make libglm-dev libgtest-dev
    fi
    local plain=(env -i PATH=/usr/bin:/bin)
    quietly "${plain[@]}" cmake -B build/system -DCMAKE_BUILD_TYPE=Release -DTROWEL_WARNINGS_AS_ERRORS=ON \
        -DTROWEL_TESTS=ON -DTROWEL_STORE=OFF -DTROWEL_FORMATS=OFF -DTROWEL_PROGRAM=OFF
    quietly "${plain[@]}" cmake --build build/system --parallel "$(nproc)" --target trowel_portable_tests
    build/system/bin/trowel_portable_tests --gtest_brief=1
}

test_for_longer
test_behind_nginx
test_with_sanitizers
test_threads
fuzz
test_with_system_compiler
