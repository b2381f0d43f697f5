import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../support/program.js";

function digestOf(...command) {
  const [instructions, ...outcome] = execFileSync(command[0], command.slice(1), { encoding: "utf8" }).trim().split(" ");
  return { instructions, outcome };
}

test("one seeded session ends in the same bits natively and in WebAssembly", () => {
  const native = digestOf(join(root, "build/bin/trowel_digest"));
  const wasm = digestOf(process.execPath, join(root, "build/wasm/bin/trowel_digest.cjs"));
  assert.deepEqual(wasm, { instructions: "simd128", outcome: native.outcome });
  const [editsAllowed, parts] = native.outcome.map(Number);
  assert.ok(editsAllowed > 100 && parts > 100, `the session did little: ${native.outcome}`);
});

test("support equals a naive solver's at every step, with the same values natively and in WebAssembly", () => {
  const { outcome } = digestOf(join(root, "build/bin/trowel_digest"), "support");
  assert.deepEqual(
    digestOf(process.execPath, join(root, "build/wasm/bin/trowel_digest.cjs"), "support").outcome,
    outcome,
  );
  const [wrong, collapsed, refused] = outcome.map(Number);
  assert.ok(wrong === 0 && collapsed > 20 && refused > 20, `${outcome}`);
});
