import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { functionsDeclaredIn, functionsInLibrary } from "../support/c-library.js";
import { linesFrom, program, root, run, scratch } from "../support/program.js";

const built = process.env.TROWEL_EXAMPLES ?? join(root, "build/tests/examples");

test("the first example snaps its ghost, and drags the brick onto the table", () => {
  assert.deepEqual(linesFrom(join(built, "first")), ["ghost at 0.5 0.5 0.5", "brick at 10 4.5 0"]);
});

test("the teams' rule refuses in the same words on the page and in the room", () => {
  assert.deepEqual(linesFrom(join(built, "teams")), [
    "east, on the page: Stay on your side. Red builds in the west",
    "east, in the room: Stay on your side. Red builds in the west",
    "west, on the page: Allowed",
    "the room kept it",
  ]);
});

test("the C example builds two walls, and is refused by its hook and by its purse", () => {
  const [first, road, second, purse, ...rest] = linesFrom(join(built, "hut"));
  assert.deepEqual([first, second, rest], ["draw a wall at 0 1", "draw a wall at 1 0", []]);
  assert.match(road, /That is the road/);
  assert.equal(purse, "You do not have enough (Wood)");
});

test("the C editor prices a hut, places and draws it, and then refuses the ghost", () => {
  const lines = linesFrom(join(built, "editor")).map((line) => line.replace(/^Batch \d+/, "Batch"));
  assert.deepEqual(lines, [
    "Hut costs 2 wood.",
    "The ghost is ok.",
    "Batch now has 1 instances.",
    "The ghost is no-resource.",
  ]);
});

test("the C library exports what its header declares, and nothing else", () => {
  assert.deepEqual(functionsInLibrary(), functionsDeclaredIn(join(root, "bindings/c/include/trowel.h")));
});

test("the bot's tower stands course on course", (t) => {
  const world = scratch(t, "tower.world");
  assert.deepEqual(linesFrom(process.execPath, join(root, "examples/tower.ts"), program, world), [
    "192 bricks, 24.0 high",
  ]);
  const [{ ids }] = run([{ op: "find", low: [-9, 23, -9], high: [9, 30, 9] }], world);
  assert.equal(ids.length, 12);
});
