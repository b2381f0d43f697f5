// Stands for the module that Emscripten makes of bindings/wasm_lua.
export default function instantiate(options: { wasmBinary?: Uint8Array }): Promise<unknown>;
