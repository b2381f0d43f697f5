#!/usr/bin/env bash
# Runs clang-tidy on every C++ source, with the flags of the build that it belongs to. Run by ./dev lint.
set -euo pipefail

# The files that no build of this machine's own processor compiles.
web_sources='^bindings/wasm/'

tidy() {
    xargs -0 --max-args=1 --max-procs="$(nproc)" clang-tidy --quiet "$@" 2>&1 | sed '/ generated\.$/d'
}

# A file that is built twice would be checked twice, so each keeps only its first command.
mkdir -p build/tidy
node --eval '
    const commands = require("./build/compile_commands.json").reverse();
    console.log(JSON.stringify([...new Map(commands.map((command) => [command.file, command])).values()]));
' >build/tidy/compile_commands.json

sources=$(git ls-files --cached --others --exclude-standard '*.cpp')
status=0
# The toolchain's g++ looks in that folder unasked, so CMake leaves it out of the commands.
grep -v "$web_sources" <<<"$sources" | tr '\n' '\0' |
    tidy -p build/tidy "--extra-arg=-idirafter$CONDA_PREFIX/include" || status=1

# Emscripten's compiler is a wrapper that adds these, which clang-tidy cannot know.
sysroot=$(em-config CACHE)/sysroot
grep "$web_sources" <<<"$sources" | tr '\n' '\0' |
    tidy -p build/wasm --extra-arg=--target=wasm32-unknown-emscripten "--extra-arg=--sysroot=$sysroot" \
        "--extra-arg=-isystem$sysroot/include/c++/v1" "--extra-arg=-isystem$sysroot/include/compat" || status=1
exit "$status"
