# shellcheck shell=bash
# What `./dev package` does. Sourced by ./dev.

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
    cp -r LICENSE README.md docs deploy "$folder/"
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
