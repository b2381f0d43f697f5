// The release's examples, against today's libraries, program and npm package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildAndPlayExample } from "../support/example-page.js";
import { linesFrom, program, root, scratch } from "../support/program.js";

const frozen = join(import.meta.dirname, "frozen");
const built = process.env.TROWEL_RELEASED_EXAMPLES ?? join(root, "build/tests/release");
const printed = JSON.parse(readFileSync(join(frozen, "printed.json"), "utf8"));

for (const name of ["first", "teams", "hut"]) {
  test(`the released example ${name} prints what it did`, () => {
    assert.deepEqual(linesFrom(join(built, name)), printed[name]);
  });
}

test("the released bot builds the same tower", (t) => {
  const bot = join(frozen, "examples/tower.ts");
  assert.deepEqual(linesFrom(process.execPath, bot, program, scratch(t, "tower.world")), printed.tower);
});

test("the released three.js example builds and plays", (t) => buildAndPlayExample(t, join(frozen, "examples/three")));

test("the seeded session ends in the release's bits", () => {
  const [line] = linesFrom(join(root, "build/bin/trowel_digest"));
  assert.equal(line.replace(/^\w+ /, ""), printed.digest);
});
