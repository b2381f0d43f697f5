import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { partCount, scratch, shared, trowel } from "../support/program.js";
import { hut } from "../support/roblox.js";

function importInto(t, world, content) {
  const path = scratch(t, "my hut.RBXM");
  writeFileSync(path, content);
  return trowel(["import", path, "--world", world]);
}

test("each import adds to the world", (t) => {
  const world = scratch(t, "huts.world");
  assert.equal(importInto(t, world, hut).stdout, "Imported 2 parts.\n");
  assert.equal(importInto(t, world, hut).status, 0);
  assert.equal(partCount(world), 4);
});

test("a bad file gets a message that names the cause, and no world is made", (t) => {
  const world = scratch(t, "never.world");
  for (const [content, cause] of [
    [hut.subarray(0, 100), /cut off/],
    ["a shopping list", /not a Roblox file/],
    ["", /empty/],
  ]) {
    const { status, stderr } = importInto(t, world, content);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.ok(!existsSync(world));
  }
});

test("a file that is no world is left as it is", (t) => {
  const world = scratch(t, "letter.txt");
  writeFileSync(world, "Dear builder");
  const { status, stderr } = importInto(t, world, hut);
  assert.equal(status, 1);
  assert.match(stderr, /letter\.txt/);
  assert.equal(readFileSync(world, "utf8"), "Dear builder");
});

const castle = shared("roblox/builds/eagles-castle.rbxl");

test("a real castle arrives whole", { skip: castle.skip }, (t) => {
  const world = scratch(t, "castle.world");
  assert.equal(trowel(["import", castle.path, "--world", world]).status, 0);
  assert.equal(partCount(world), 7820);
});
