# shellcheck shell=bash
# Builds for the platforms of cmake/platforms, each in build/PLATFORM. Sourced by ./dev.

library_sources=.tools/sources

# unpack_debian_source PACKAGE, with all of Debian's patches.
unpack_debian_source() {
    local target=$PWD/$library_sources/$1 folder=$PWD/.tools/source-download
    [[ ! -d $target ]] || return 0
    rm -rf "$folder"
    mkdir -p "$folder" "$library_sources"
    (cd "$folder" && download_debian_source "$1" && quietly dpkg-source --no-check --extract ./*.dsc unpacked)
    if [[ $1 == sqlite3 ]]; then
        mkdir "$folder/unpacked/amalgamation"
        quietly make -C "$folder/unpacked/amalgamation" -f ../Makefile.linux-gcc TOP=.. sqlite3.c
        rm -r "$folder/unpacked/amalgamation/tsrc"
    fi
    mv "$folder/unpacked" "$target" && rm -rf "$folder"
}

unpack_boost_url() {
    local folder=$PWD/.tools/source-download
    [[ ! -d $library_sources/boost-url ]] || return 0
    rm -rf "$folder"
    mkdir -p "$folder"
    (cd "$folder" && download_debian_packages libboost1.81-dev)
    mkdir "$folder/boost-url"
    mv "$folder"/usr/include/boost/url{,.hpp} "$folder/boost-url/"
    # Today's Boost has no such overload for its string views.
    sed -i 's/return hash_value(s.s_);/return std::hash<std::string_view>()(s.s_);/' "$folder/boost-url/url/grammar/string_view_base.hpp"
    mv "$folder/boost-url" "$library_sources/" && rm -rf "$folder"
}

# expose_program_headers PREFIX: those that the program and the tests use.
expose_program_headers() {
    mkdir -p "$1/include/boost"
    ln -sfn "$CONDA_PREFIX"/include/boost/* "$1/include/boost/"
    ln -sfn "$PWD/$library_sources"/boost-url/* "$1/include/boost/"
    ln -sfn "$CONDA_PREFIX/include/CLI" "$1/include/"
}

# build_libraries PLATFORM
build_libraries() {
    local folder=$PWD/build/$1/libraries name packages=(sqlite3)
    [[ cmake/libraries/CMakeLists.txt -nt $folder/installed ]] || return 0
    say "Building the libraries for $1, from Debian's sources"
    need_debian_packages "This needs Debian's tools for source packages" dpkg-dev make gcc tcl
    [[ $1 == linux ]] || packages+=(pugixml lz4 libzstd googletest)
    [[ $1 != windows ]] || packages+=(utf8proc meshoptimizer recastnavigation libsodium draco)
    for name in "${packages[@]}"; do
        unpack_debian_source "$name"
    done
    expose_portable_headers "$folder/include"
    [[ $1 == linux ]] || { unpack_boost_url && expose_program_headers "$folder"; }
    quietly cmake -G Ninja -S cmake/libraries -B "$folder/build" --toolchain "$PWD/cmake/platforms/$1.cmake" \
        -DCMAKE_BUILD_TYPE=Release "-DCMAKE_INSTALL_PREFIX=$folder" -DCMAKE_INSTALL_LIBDIR=lib \
        "-DSOURCES=$PWD/$library_sources" -DCMAKE_INSTALL_MESSAGE=NEVER
    cmake --build "$folder/build" --parallel "$(nproc)" --target install 2>&1 | show_progress
    touch "$folder/installed"
}

# build_for PLATFORM TARGET...
build_for() {
    [[ $1 == linux ]] || install_environment "$1"
    build_libraries "$1"
    say "Building for $1"
    build_preset "$1" "build/$1" "${@:2}"
}

prepare_emulators() {
    need_debian_packages "This needs Wine and qemu" wine wine64 qemu-user
    # A prefix links to the whole file system, so it stays out of the checkout. Without the overrides, a new one would try to
    # download Wine's own .NET and browser.
    export WINEPREFIX=${TMPDIR:-/tmp}/trowel-wine-$UID WINEDLLOVERRIDES=mscoree,mshtml= WINEDEBUG=-all LC_ALL=C.UTF-8
    [[ -d $WINEPREFIX ]] || quietly wineboot --init
}
