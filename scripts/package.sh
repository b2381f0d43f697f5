# shellcheck shell=bash
# What `./dev package` does. Sourced by ./dev.

version() {
    node --print 'require("./bindings/js/package.json").version'
}

# The shared libraries that the program takes from this checkout. The rest are glibc's.
libraries_of_program() {
    ldd build/bin/trowel | sed -nE 's/.* => (.*) \(0x.*/\1/p' | grep -F "$PWD/"
}

gather_program() {
    local folder=$1 library
    mkdir -p "$folder"/{bin,lib,share}
    cp build/bin/trowel "$folder/bin/"
    libraries_of_program | while read -r library; do
        cp --dereference "$library" "$folder/lib/"
    done
    "$CONDA_PREFIX/bin/x86_64-conda-linux-gnu-strip" --strip-unneeded "$folder"/bin/* "$folder"/lib/*
    # Unlike a RUNPATH, this also holds for the libraries' own libraries.
    # shellcheck disable=SC2016
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$folder/bin/trowel"
    cp -r build/share/trowel "$folder/share/"
    cp -r LICENSE README.md CHANGELOG.md docs deploy "$folder/"
    node scripts/notices.ts program >"$folder/THIRD-PARTY.txt"
}

package() {
    build
    local packages=$PWD/build/packages name
    name=$(build/bin/trowel --version | tr ' ' -)-linux-x86_64
    say "Packaging"
    rm -rf "$packages"
    gather_program "$packages/$name"
    tar --create --gzip --owner=0 --group=0 --file "$packages/$name.tar.gz" --directory "$packages" "$name"
    rm -r "${packages:?}/$name"
    quietly npm pack --workspace trowel --pack-destination "$packages"
    du -h build/packages/*
}

# copy_stripped PLATFORM FILE TARGET
copy_stripped() {
    local -A tools=([linux]=native/bin/x86_64-conda-linux-gnu [arm]=arm/bin/aarch64-conda-linux-gnu [windows]=windows/bin/x86_64-w64-mingw32)
    mkdir -p "$(dirname "$3")"
    ".pixi/envs/${tools[$1]}-strip" --strip-unneeded -o "$3" "build/$1/$2"
}

package_for_windows() {
    local name folder
    name=trowel-$(version)-windows-x86_64
    folder=$PWD/build/packages/$name
    copy_stripped windows bin/trowel.exe "$folder/bin/trowel.exe"
    copy_stripped windows bin/trowel.dll "$folder/bin/trowel.dll"
    mkdir "$folder"/{share,include,lib}
    cp bindings/c/include/trowel.h "$folder/include/"
    cp build/windows/bindings/c/libtrowel.dll.a "$folder/lib/"
    { printf 'LIBRARY trowel.dll\nEXPORTS\n' && sed -nE 's/^TROWEL_API [^(]* (\w+)\(.*/\1/p' bindings/c/include/trowel.h; } >"$folder/lib/trowel.def"
    cp -r build/share/trowel "$folder/share/"
    cp -r LICENSE README.md CHANGELOG.md docs "$folder/"
    node scripts/notices.ts windows >"$folder/THIRD-PARTY.txt"
    (cd build/packages && cmake -E tar cf "$name.zip" --format=zip "$name")
    rm -r "$folder"
}

package_for_csharp() {
    local native=$PWD/build/csharp/native
    rm -rf "$native"
    copy_stripped linux bindings/c/libtrowel.so "$native/runtimes/linux-x64/native/libtrowel.so"
    copy_stripped arm bindings/c/libtrowel.so "$native/runtimes/linux-arm64/native/libtrowel.so"
    copy_stripped windows bin/trowel.dll "$native/runtimes/win-x64/native/trowel.dll"
    patchelf --remove-rpath "$native"/runtimes/linux-*/native/libtrowel.so
    node scripts/notices.ts library >"$native/THIRD-PARTY.txt"
    enter_dotnet
    quietly dotnet pack bindings/csharp --configuration Release --output build/packages "-p:NativeFiles=$native"
    rm -rf build/csharp/unity
    node scripts/unity-package.ts "$native" build/csharp/unity/package
    tar --create --gzip --owner=0 --group=0 --file "build/packages/com.trowel.core-$(version).tgz" --directory build/csharp/unity package
}

package_all() {
    package >/dev/null
    build_for linux trowel_c
    build_for arm trowel_c
    build_for windows trowel_c trowel
    say "Packaging for Windows and for C#"
    package_for_windows
    package_for_csharp
    du -h build/packages/*
}
