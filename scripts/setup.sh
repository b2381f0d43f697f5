# shellcheck shell=bash
# Installs the toolchain and the npm packages, and puts them on the PATH. Sourced by ./dev, which runs it from the root.

say() {
    printf '\n==> %s\n' "$*" >&2
}

fail() {
    printf 'dev: %s\n' "$*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        printf '%s\n' "$output" >&2
        return 1
    fi
}

# Passes a slow command's output on, but for Ninja's steps and Emscripten's notes on its cache. The steps become one line
# with the time so far, which is shown again every few seconds, since a single step can take a minute.
show_progress() {
    local line steps="working" status ending='\n' clear=
    if [[ -t 2 ]]; then
        ending='\r' clear='\033[K'
    fi
    while true; do
        IFS= read -r -t 10 line && status=0 || status=$?
        if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
            steps="step ${BASH_REMATCH[1]} of ${BASH_REMATCH[2]}"
        elif [[ -n $line && ! $line =~ ^(ninja:\ no\ work|cache:INFO|system_libs:INFO) ]]; then
            printf "$clear%s\n" "$line" >&2
        fi
        if ((status == 1)); then
            printf "$clear%s" "" >&2
            return
        elif ((status > 128)) || [[ -t 2 ]]; then
            printf "$clear    %s, %d:%02d so far$ending" "$steps" $((SECONDS / 60)) $((SECONDS % 60)) >&2
        fi
    done
}

find_pixi() {
    PATH=$PATH:$PWD/.tools/pixi/bin
    if command -v pixi >/dev/null; then
        return
    fi
    local installer
    for installer in micromamba mamba conda; do
        if command -v "$installer" >/dev/null; then
            say "Installing pixi into .tools with $installer"
            quietly "$installer" create --yes --prefix "$PWD/.tools/pixi" --override-channels --channel conda-forge pixi=0.69
            return
        fi
    done
    say "Found no pixi, micromamba, mamba or conda, so running pixi's own installer, into .tools"
    curl -fsSL https://pixi.sh/install.sh | PIXI_HOME=$PWD/.tools/pixi PIXI_VERSION=v0.69.0 PIXI_NO_PATH_UPDATE=1 sh
}

install_toolchain() {
    if ! cmp -s pixi.toml .pixi/installed.toml; then
        find_pixi
        say "Installing the compilers and libraries into .pixi (about 4 GB, the first time only)"
        pixi install --environment native --environment web --environment binaryen 2>&1 | show_progress
        cp pixi.toml .pixi/installed.toml
    fi
}

# install_environment NAME: one that only some tests need.
install_environment() {
    if ! cmp -s pixi.toml ".pixi/installed-$1.toml"; then
        find_pixi
        say "Installing the $1 environment into .pixi"
        quietly pixi install --environment "$1"
        cp pixi.toml ".pixi/installed-$1.toml"
    fi
}

# The packages have no activation that the build needs, so this much stands in for `pixi run`, and lets one command
# use all three environments.
enter_toolchain() {
    local environments=$PWD/.pixi/envs
    export CONDA_PREFIX=$environments/native
    export PATH=$environments/native/bin:$environments/web/bin:$PATH
    export CC=$environments/native/bin/gcc
    export CXX=$environments/native/bin/g++
    export EM_BINARYEN_ROOT=$environments/binaryen
    export CCACHE_BASEDIR=$PWD
    export NODE_OPTIONS="${NODE_OPTIONS:-} --disable-warning=ExperimentalWarning"
}

install_packages() {
    if ! cmp -s package-lock.json node_modules/.installed.json; then
        say "Installing the npm packages"
        npm ci --no-fund --no-audit
        cp package-lock.json node_modules/.installed.json
    fi
}

# Unpacks binary packages from the system's own archives into the present folder, which needs no root.
download_debian_packages() {
    local package apt=(apt-get -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Debug::NoLocking=true)
    mkdir -p lists/partial cache/archives/partial
    quietly "${apt[@]}" update && quietly "${apt[@]}" download "$@" || return 1
    for package in ./*.deb; do
        dpkg-deb --extract "$package" . || return 1
    done
}

# conda-forge has no Recast, so Debian's is unpacked here. Linking it from the system's own folder would put the system's
# older C++ library ahead of the toolchain's.
fetch_recast() {
    local folder=$PWD/.tools/apt
    command -v apt-get >/dev/null || return 1
    say "Unpacking Debian's Recast into .tools"
    mkdir -p "$folder/recast/lib"
    (cd "$folder" && download_debian_packages librecast-dev librecast1) || return 1
    cp -a "$folder"/usr/{include,share/doc/librecast1/copyright} "$folder/recast/" &&
        cp -a "$folder"/usr/lib/*/lib{Recast,Detour}.so* "$folder/recast/lib/" &&
        mv "$folder/recast" .tools/recast && rm -rf "$folder"
}

# The page needs Lua as WebAssembly, and conda-forge has only binaries. So both builds compile the same source: Debian's,
# which has fixes that 5.4.4 lacks, or where there is no apt, the makers' own.
fetch_lua() {
    local folder=$PWD/.tools/lua-download
    say "Unpacking Lua's source into .tools"
    rm -rf "$folder"
    mkdir -p "$folder/lua"
    if command -v apt-get >/dev/null; then
        (cd "$folder" && fetch_lua_from_debian)
    else
        curl -fsSL https://www.lua.org/ftp/lua-5.4.4.tar.gz -o "$folder/lua.tar.gz"
        sha256sum --check --quiet <<<"164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61  $folder/lua.tar.gz"
        tar -xf "$folder/lua.tar.gz" -C "$folder/lua" --strip-components=1
    fi
    mv "$folder/lua/src" .tools/lua && rm -rf "$folder"
}

# Downloads a source package from the system's own archives, into the present folder.
download_debian_source() {
    local list
    local apt=(apt-get -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Debug::NoLocking=true
        -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/sources")
    mkdir -p lists/partial cache/archives/partial sources
    touch sources.list
    [[ ! -f /etc/apt/sources.list ]] || sed -n 's/^deb /deb-src /p' /etc/apt/sources.list >sources.list
    for list in /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
        [[ ! -f $list ]] || sed 's/^Types: .*/Types: deb-src/' "$list" >"sources/${list##*/}"
    done
    quietly "${apt[@]}" update
    quietly "${apt[@]}" source --download-only "$1"
}

# Into ./lua. Of the patches, only those that fix a vulnerability are applied.
fetch_lua_from_debian() {
    local fix
    download_debian_source lua5.4
    tar -xf lua5.4_*.orig.tar.gz -C lua --strip-components=1
    tar -xf lua5.4_*.debian.tar.* -C lua
    for fix in lua/debian/patches/*[cC][vV][eE]*; do
        [[ ! -f $fix ]] || patch --quiet --directory=lua -p1 <"$fix"
    done
}

# Neither conda-forge nor Debian packages cgltf, but the source of meshoptimizer has its one header.
fetch_cgltf() {
    local folder=$PWD/.tools/cgltf-download
    say "Unpacking cgltf into .tools"
    rm -rf "$folder"
    mkdir -p "$folder/cgltf"
    if command -v apt-get >/dev/null; then
        (cd "$folder" && download_debian_source meshoptimizer)
        tar -xf "$folder"/meshoptimizer_*.orig.tar.* -C "$folder/cgltf" --strip-components=2 --wildcards '*/extern/cgltf.h'
    else
        curl -fsSL https://raw.githubusercontent.com/zeux/meshoptimizer/v0.18/extern/cgltf.h -o "$folder/cgltf/cgltf.h"
        sha256sum --check --quiet <<<"21e122de99e30ae05ab9321b44a67905133639f6a5427c0bdd86775f2dd8da79  $folder/cgltf/cgltf.h"
    fi
    # Version 1.12 demands a bufferView of EXT_mesh_gpu_instancing, which that extension does not have.
    sed -i '/mesh_gpu_instancing.buffer_view/s/CGLTF_PTRFIXUP_REQ/CGLTF_PTRFIXUP/' "$folder/cgltf/cgltf.h"
    mv "$folder/cgltf" .tools/cgltf && rm -rf "$folder"
}

# The presets read these.
choose_layers() {
    export TROWEL_NAV=ON TROWEL_AVX2=ON
    if [[ ! -d .tools/recast ]] && ! fetch_recast; then
        say "Recast cannot be had, so this build finds no paths and has no villagers"
        TROWEL_NAV=OFF
    fi
    if ! grep -qw avx2 /proc/cpuinfo; then
        say "Jolt needs AVX2, which this processor lacks, so in this build loose parts do not fall"
        TROWEL_AVX2=OFF
    fi
}

set_up() {
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "the toolchain is for Linux on x86-64, and this is $(uname -sm)"
    install_toolchain
    enter_toolchain
    install_packages
    [[ -d .tools/lua ]] || fetch_lua
    [[ -d .tools/cgltf ]] || fetch_cgltf
    choose_layers
}

# The environment's include folder also holds native headers, which must not reach Emscripten.
expose_portable_headers() {
    mkdir -p "$1"
    ln -sfn "$CONDA_PREFIX"/include/{glm,nlohmann,toml++} "$1/"
}

# install_from_debian PURPOSE PACKAGE...
install_from_debian() {
    local purpose=$1 as_root=()
    shift
    command -v apt-get >/dev/null || fail "$purpose; please install: $*"
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    say "$purpose, so installing with apt-get: $*"
    "${as_root[@]}" apt-get update -qq
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

# need_debian_packages PURPOSE PACKAGE...
need_debian_packages() {
    dpkg --status "${@:2}" &>/dev/null || install_from_debian "$@"
}

find_chromium() {
    if [[ -z ${TROWEL_CHROMIUM:-} ]]; then
        if ! TROWEL_CHROMIUM=$(command -v chromium || command -v chromium-browser || command -v google-chrome); then
            install_from_debian "The browser tests need Chromium" chromium fonts-dejavu-core
            TROWEL_CHROMIUM=$(command -v chromium)
        fi
    fi
    export TROWEL_CHROMIUM
}
