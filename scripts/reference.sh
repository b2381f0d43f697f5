# shellcheck shell=bash
# What `./dev docs` does. Sourced by ./dev.

# TypeDoc needs an older TypeScript than the project's, so the two live apart from the other npm packages.
install_typedoc() {
    [[ -d .tools/typedoc ]] || quietly npm install --no-fund --no-audit --prefix .tools/typedoc typedoc@0.28.20 typescript@6.0.3
}

write_reference() {
    install_environment docs
    install_typedoc
    say "Writing the reference"
    rm -rf build/docs build/docs-source
    mkdir -p build/docs-source
    node scripts/reference/c.ts >build/docs-source/c.md
    node scripts/reference/lua.ts >build/docs-source/lua.md
    TROWEL_VERSION=$(version) .pixi/envs/docs/bin/doxygen scripts/reference/Doxyfile
    .tools/typedoc/node_modules/.bin/typedoc --tsconfig bindings/js/tsconfig.json --out build/docs/typescript --readme none \
        --name trowel --disableSources --logLevel Error --excludeExternals bindings/js/src/{,three/,ui/,server/}index.ts
    printf 'Open %s\n' "$PWD/build/docs/index.html"
}
