/** The module that Emscripten makes of bindings/wasm. */
declare module "trowel-wasm" {
  export default function instantiate(): Promise<import("./client.ts").Core>;
}
