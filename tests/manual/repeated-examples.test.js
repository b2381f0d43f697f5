import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { linesFrom, root } from "../support/program.js";

for (const name of ["first", "teams", "hut", "editor"]) {
  test(`the example ${name} prints the same 10,000 times over in one process`, () => {
    const once = linesFrom(join(root, "build/tests/examples", name));
    assert.deepEqual(linesFrom(join(root, "build/tests", `repeated_${name}`)), Array(10_000).fill(once).flat());
  });
}
