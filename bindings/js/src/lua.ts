// Lua has a WebAssembly module of its own, so that a game with no script never fetches it.

import type { Core } from "./native.ts";

interface Engine {
  run(request: Uint8Array, ask: (query: Uint8Array) => Uint8Array): Uint8Array;
  delete(): void;
}

interface LuaModule {
  Engine: new () => Engine;
}

/** What the core needs in order to run a script. The bytes are views of a module's memory, and are passed on at once. */
export interface CoreLua {
  /** Null while the module has not been loaded. */
  makeEngine(): { run(request: Uint8Array, host: number): Uint8Array; delete(): void } | null;
  log(line: string): void;
}

let loading: Promise<void> | null = null;
let loaded: LuaModule | null = null;

async function instantiateLua(): Promise<void> {
  const { default: instantiate } = await import("./wasm/trowel-lua.js");
  // Node cannot fetch a file. It is asked for its module by a call, which no bundler will follow.
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  const wasmBinary = files?.readFileSync(new URL("./wasm/trowel-lua.wasm", import.meta.url));
  loaded = (await instantiate({ wasmBinary })) as LuaModule;
}

/** Loads the module once for all rooms and clients. After a failure, the next call tries again. */
export function loadLua(): Promise<void> {
  loading ??= instantiateLua().catch((error: unknown) => {
    loading = null;
    throw error;
  });
  return loading;
}

export function isLuaLoaded(): boolean {
  return loaded !== null;
}

export function luaFor(core: Core, log: (line: string) => void): CoreLua {
  return {
    makeEngine() {
      const engine = loaded && new loaded.Engine();
      return (
        engine && {
          run: (request, host) => engine.run(request, (query) => core.answerLua(host, query)),
          delete: () => engine.delete(),
        }
      );
    },
    log,
  };
}
