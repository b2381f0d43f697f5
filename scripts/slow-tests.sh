# shellcheck shell=bash
# What `./dev test --all` adds to the quick tests. Sourced by ./dev. Leaves a fuzzer's finds in build/fuzz.

test_for_longer() {
    say "The property tests with 20 times the cases, and 100 rounds of killing the server"
    TROWEL_EFFORT=20 ctest --test-dir build --parallel "$(nproc)" --output-on-failure --progress
    say "The manual's slower C++ samples, 10,000 times over"
    quietly build/bin/trowel_tests --gtest_brief=1 --gtest_repeat=10000 --gtest_filter=Manual.AWorldFile:Manual.Activities
}

test_with_sanitizers() {
    say "The library and the program, under AddressSanitizer and UndefinedBehaviorSanitizer"
    build_preset sanitize build/sanitize trowel trowel_tests trowel_server_tests
    ln -sfn ../share build/sanitize/share
    ctest --test-dir build/sanitize --parallel "$(nproc)" --output-on-failure --progress
    TROWEL_PROGRAM=$PWD/build/sanitize/bin/trowel test_from_outside
}

# Recast, Detour and Jolt come prebuilt, so the sanitizers do not see into them.
test_with_valgrind() {
    say "Paths and falls on awkward builds, under Valgrind"
    command -v valgrind >/dev/null || install_from_debian "This needs Valgrind" valgrind
    valgrind --quiet --error-exitcode=1 build/bin/trowel_tests --gtest_brief=1 \
        --gtest_filter='TallBuilds.*:Falling.AwkwardBuildsFall*'
}

test_wasm_with_sanitizer() {
    say "The npm package, with its module under AddressSanitizer"
    build_preset wasm-sanitize build/wasm-sanitize trowel_wasm
    node --import ./tests/javascript/sanitizer/register.js --test --test-concurrency=1 --test-reporter=spec \
        'tests/javascript/*.test.js' tests/manual/samples.test.js
}

test_threads() {
    say "The server, under ThreadSanitizer"
    local -x TSAN_OPTIONS="suppressions='$PWD/tests/support/tsan-suppressions.txt'"
    build_preset threads build/threads trowel trowel_server_tests
    ln -sfn ../share build/threads/share
    ctest --test-dir build/threads --parallel "$(nproc)" --output-on-failure --progress -R '^server'
    TROWEL_PROGRAM=$PWD/build/threads/bin/trowel node --test --test-concurrency=1 --test-reporter=spec \
        tests/program/{access,backend,fleet,many-worlds,scripted-games,serve,transfers,upkeep}.test.js tests/browser/{building,together}.test.js
}

test_behind_nginx() {
    say "The page over TLS, behind nginx"
    if [[ ! -x /usr/sbin/nginx || ! -x /usr/bin/openssl ]]; then
        install_from_debian "This needs Debian's nginx" nginx-light openssl
    fi
    node --test --test-reporter=spec tests/proxy/nginx.test.js
}

test_fleet() {
    say "A fleet on PostgreSQL, through 200 faults"
    node --test --test-reporter=spec tests/fleet/faults.test.js
}

# In namespaces of its own, so that Nomad and Traefik can reach nothing but loopback, and leave no process behind.
test_under_nomad() {
    say "A fleet under Nomad, behind Traefik"
    install_environment scheduler
    [[ -x /usr/bin/ip ]] || install_from_debian "This needs the ip command" iproute2
    unshare --map-root-user --net --pid --fork --kill-child --mount-proc sh -c \
        'ip link set lo up && unshare --map-user=1000 node --test --test-reporter=spec tests/fleet/nomad.test.js'
}

test_in_firefox() {
    say "A short game in Firefox"
    local packages=(firefox-esr xvfb xauth libgl1-mesa-dri libegl1)
    dpkg --status "${packages[@]}" &>/dev/null || install_from_debian "This needs Firefox and a display" "${packages[@]}"
    xvfb-run --auto-servernum node --test --test-reporter=spec tests/firefox/game.test.js
}

fuzz() {
    local seconds=${TROWEL_FUZZ_SECONDS:-45} corpus=build/fuzz/corpus name
    build_preset fuzz build/fuzz fuzz_roblox_binary fuzz_roblox_xml fuzz_game fuzz_script fuzz_lua fuzz_room fuzz_replica
    mkdir -p "$corpus"/{roblox_binary,roblox_xml,game,script,lua,room,replica}
    cp tests/games/*.toml tests/games/kit/game.toml "$corpus/game/"
    cp games/new-game/game.toml "$corpus/game/new-game.toml"
    cp tests/fuzz/script.jsonl "$corpus/script/"
    node --input-type=module --eval 'import { hut } from "./tests/support/roblox.js"; process.stdout.write(hut);' \
        >"$corpus/roblox_binary/hut.rbxm"
    local world=tests/worlds/format-5.world
    quietly build/bin/trowel export "$corpus/roblox_binary/world.rbxl" tests/worlds --world "$world"
    quietly build/bin/trowel export "$corpus/roblox_xml/world.rbxlx" tests/worlds --world "$world"
    quietly build/bin/trowel export "$corpus/script/world.jsonl" tests/worlds --world "$world"
    cp tests/files/old-hut.rbxmx "$corpus/roblox_xml/"
    for name in roblox_binary roblox_xml game script lua room replica; do
        say "Fuzzing $name for $seconds seconds"
        quietly "build/fuzz/bin/fuzz_$name" "$corpus/$name" "-max_total_time=$seconds" -timeout=10 \
            "-artifact_prefix=build/fuzz/$name-"
    done
}

# Runs a command as on a machine that has only the system's own tools.
plainly() {
    quietly env -i PATH=/usr/bin:/bin "$@"
}

# build_plainly SOURCE FOLDER OPTION...
build_plainly() {
    plainly cmake -S "$1" -B "$2" -DCMAKE_BUILD_TYPE=Release "${@:3}"
    plainly cmake --build "$2" --parallel "$(nproc)"
}

need_system_tools() {
    local tools=(g++ clang-16 cmake make git libglm-dev libsqlite3-dev libtomlplusplus-dev nlohmann-json3-dev libgtest-dev)
    dpkg --status "${tools[@]}" &>/dev/null || install_from_debian "This needs the system's own tools" "${tools[@]}"
}

test_installed() {
    say "The libraries as a game would build them, with the system's g++, and the examples against what they install"
    local outside=$1
    build_plainly . build/system -DTROWEL_WARNINGS_AS_ERRORS=ON -DTROWEL_TESTS=ON -DTROWEL_STORE=ON -DTROWEL_C=ON \
        -DTROWEL_LUA=ON "-DTROWEL_LUA_INCLUDE_DIR=$PWD/.tools/lua" -DCMAKE_CXX_FLAGS=-DTROWEL_PORTABLE_LANES
    build/system/bin/trowel_tests --gtest_brief=1
    [[ $(build/system/bin/trowel_digest) == "portable $(build/bin/trowel_digest | cut -d' ' -f2-)" ]] ||
        fail "without vector instructions, the seeded session ends in other bits"
    plainly cmake --install build/system --prefix "$outside/first place"
    mv "$outside/first place" "$outside/installed"
    build_plainly "$outside/examples" "$outside/found" "-DCMAKE_PREFIX_PATH=$outside/installed"
    TROWEL_EXAMPLES=$outside/found node --test --test-reporter=spec tests/manual/examples.test.js
    build_plainly tests/release/frozen/examples "$outside/released" "-DCMAKE_PREFIX_PATH=$outside/installed"
    TROWEL_RELEASED_EXAMPLES=$outside/released node --test --test-reporter=spec tests/release/examples.test.js
}

test_fetched() {
    say "The examples, fetching Trowel from a git URL and building it with clang"
    local outside=$1 git=(git -C "$1/repository" -c user.name=test -c user.email=test@example.com)
    mkdir "$outside/repository"
    sources | tar --create --null --ignore-failed-read --files-from - | tar --extract --directory "$outside/repository"
    quietly "${git[@]}" init --initial-branch main
    quietly "${git[@]}" add --all
    quietly "${git[@]}" commit --message "As it stands"
    build_plainly "$outside/examples" "$outside/fetched" "-DTROWEL_GIT_URL=file://$outside/repository" -DTROWEL_C=ON \
        -DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_UNITY_BUILD=ON
    TROWEL_EXAMPLES=$outside/fetched node --test --test-reporter=spec tests/manual/examples.test.js
}

test_packages() {
    package_all
    prepare_emulators
    need_debian_packages "This needs Mono" mono-devel
    say "The archives and the packages, away from the checkout"
    node --test --test-concurrency=1 --test-reporter=spec 'tests/packages/*.test.js'
}

test_in_other_projects() {
    local outside
    outside=$(mktemp --directory)
    cp -r examples "$outside/"
    need_system_tools
    test_installed "$outside"
    test_fetched "$outside"
    rm -rf "$outside"
}

test_on_other_platforms() {
    prepare_emulators
    build_for windows trowel trowel_c trowel_tests trowel_digest trowel_examples
    build_for arm trowel_tests trowel_digest
    say "The libraries for Windows under Wine, and for Arm under qemu"
    wine build/windows/bin/trowel_tests.exe --gtest_brief=1
    ctest --test-dir build/arm --parallel "$(nproc)" --output-on-failure --progress
    node --test --test-concurrency=1 --test-reporter=spec 'tests/platforms/*.test.js'
}

test_under_mono() {
    say "The C# binding under Mono"
    need_debian_packages "This needs Mono" mono-devel
    TROWEL_RUNTIME=mono node --test --test-reporter=spec tests/csharp/csharp.test.js
}

test_reference() {
    write_reference
    node --test --test-reporter=spec tests/reference/reference.test.js
}

slow_parts=(longer:test_for_longer fleet:test_fleet nomad:test_under_nomad nginx:test_behind_nginx firefox:test_in_firefox
    platforms:test_on_other_platforms mono:test_under_mono reference:test_reference packages:test_packages
    projects:test_in_other_projects sanitizers:test_with_sanitizers valgrind:test_with_valgrind
    wasm-sanitizer:test_wasm_with_sanitizer threads:test_threads fuzz:fuzz)

# test_all [PART...]
test_all() {
    local part name chosen=()
    for name in "$@"; do
        [[ " ${slow_parts[*]}" =~ \ $name:([a-z_]+) ]] || fail "the parts are: ${slow_parts[*]%:*}"
        chosen+=("${BASH_REMATCH[1]}")
    done
    if (($# == 0)); then
        chosen=(test_quick "${slow_parts[@]#*:}")
    else
        build_tests
    fi
    for part in "${chosen[@]}"; do
        "$part"
    done
}
