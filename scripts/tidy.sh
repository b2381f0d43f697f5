#!/usr/bin/env bash
# Runs clang-tidy on every C++ source as its build compiles it: a folder at a time. Run by ./dev lint.
set -euo pipefail

# Prints what a build compiles. What two of its targets both compile is printed once.
units_of() {
    node --eval '
        const files = require(process.argv[1]).map((command) => command.file).sort().reverse();
        const keyOf = (file) => file.replace(/.*\/Unity\//, "");
        console.log([...new Map(files.map((file) => [keyOf(file), file])).values()].join("\n"));
    ' "./$1/compile_commands.json"
}

# Takes each unit's arguments on a line. A unit lies in the build's folder, where tests/.clang-tidy would not be found.
tidy() {
    sed -E 's|^(.*unity_tests_.*)$|--config-file=tests/.clang-tidy "\1"|; t; s|.*|"&"|' |
        xargs --max-lines=1 --max-procs="$(nproc)" clang-tidy --quiet "$@" 2>&1 | sed '/ generated\.$/d'
}

status=0
# The toolchain's g++ looks in that folder unasked, so CMake leaves it out of the commands. One warning is g++'s alone.
units_of build | grep -v /tests/release/frozen/ |
    tidy -p build "--extra-arg=-idirafter$CONDA_PREFIX/include" --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-unused-command-line-argument || status=1

# Emscripten's compiler is a wrapper that adds these, which clang-tidy cannot know.
sysroot=$(em-config CACHE)/sysroot
units_of build/wasm | grep -E '/(bindings|bench)/wasm/' |
    tidy -p build/wasm --extra-arg=--target=wasm32-unknown-emscripten "--extra-arg=--sysroot=$sysroot" \
        "--extra-arg=-isystem$sysroot/include/c++/v1" "--extra-arg=-isystem$sysroot/include/compat" || status=1
exit "$status"
