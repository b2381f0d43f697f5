// Refuses an include that runs against the layers, which docs/architecture.md draws. Run by ./dev lint.

import { globSync, readFileSync } from "node:fs";

/** What each layer may include, besides itself and whatever those may. */
const uses: Record<string, string[]> = {
  base: [],
  geometry: ["base"],
  world: ["geometry"],
  wire: ["world"],
  rules: ["wire"],
  tools: ["history"],
  history: ["rules"],
  net: ["history"],
  client: ["tools", "net"],
  store: ["history"],
  postgres: ["store"],
  formats: ["rules"],
  script: ["formats", "tools", "net"],
  lua_vm: [],
  lua: ["script", "lua_vm"],
  roblox: ["formats"],
  physics: ["rules"],
  nav: ["rules"],
};

const mayUse = (layer: string, other: string): boolean =>
  layer === other || (uses[layer] ?? []).some((used) => mayUse(used, other));

/** Why the file may not have this include; null if it may. */
function faultOf(file: string, header: string, isQuoted: boolean): string | null {
  const [, layer] = /^(?:src|include\/trowel)\/(\w+)\//.exec(file) ?? [];
  const [, other] = (isQuoted ? /^(\w+)\// : /^trowel\/(\w+)\//).exec(header) ?? [];
  if (isQuoted && file.startsWith("include/")) {
    return "a public header cannot include a private one";
  }
  if (header.includes("../")) {
    return "an include cannot leave its folder";
  }
  if (layer !== undefined && uses[layer] === undefined) {
    return `scripts/layers.ts has no layer called ${layer}`;
  }
  return layer === undefined || other === undefined || mayUse(layer, other) ? null : `${layer} cannot use ${other}`;
}

for (const file of globSync("{include,src,apps,bindings/{c,common,wasm,wasm_lua}}/**/*.{cpp,hpp}")) {
  for (const [line, opening, header = ""] of readFileSync(file, "utf8").matchAll(/^#include (["<])(.*)[">]/gm)) {
    const fault = faultOf(file, header, opening === '"');
    if (fault !== null) {
      console.error(`${file}: ${line}: ${fault}`);
      process.exitCode = 1;
    }
  }
}
