import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { linesFrom, root } from "./program.js";

export function functionsDeclaredIn(header) {
  const names = [...readFileSync(header, "utf8").matchAll(/^TROWEL_API [^(]*?(\w+)\(/gm)].map((match) => match[1]);
  assert.ok(names.length > 50);
  return names.sort();
}

export function functionsInLibrary() {
  const library = join(root, "build/bindings/c/libtrowel.so");
  return linesFrom("x86_64-conda-linux-gnu-nm", "--dynamic", "--defined-only", "--just-symbols", library).sort();
}
