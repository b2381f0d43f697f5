// What the release's C library and npm package offered. More may be added, and none may be lost.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createClient, createRoom, instanceLayout } from "trowel";
import { BuildControls, WorldView } from "trowel/three";
import { functionsDeclaredIn, functionsInLibrary } from "../support/c-library.js";
import { root } from "../support/program.js";

const frozen = join(import.meta.dirname, "frozen");

test("the C library has each function of the released header", () => {
  const exported = new Set(functionsInLibrary());
  assert.deepEqual(
    functionsDeclaredIn(join(frozen, "include/trowel.h")).filter((name) => !exported.has(name)),
    [],
  );
});

test("both entry points of the npm package have each value that they had", async () => {
  await assert.doesNotReject(import("./frozen/exports.ts"));
});

test("they have each type that they had, and the released TypeScript examples still type-check", () => {
  const tsc = join(root, "node_modules/.bin/tsc");
  const { status, stdout, stderr } = spawnSync(tsc, ["--project", frozen], { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});

test("the package's objects have each member that they had", async (t) => {
  const [room, client] = [await createRoom(), await createClient()];
  t.after(() => [room, client].map((each) => each.dispose()));
  const objects = {
    room,
    "room.world": room.world,
    "room.commands": room.commands,
    "room.commands.dry": room.commands.dry,
    client,
    "client.commands": client.commands,
    "client.state()": client.state(),
    "client.settings()": client.settings(),
    instanceLayout,
    WorldView: WorldView.prototype,
    BuildControls: BuildControls.prototype,
  };
  const members = Object.entries(JSON.parse(readFileSync(join(frozen, "members.json"), "utf8")));
  const lost = members.flatMap(([path, names]) =>
    names.filter((name) => !(name in objects[path])).map((name) => `${path}.${name}`),
  );
  assert.deepEqual(lost, []);
});
