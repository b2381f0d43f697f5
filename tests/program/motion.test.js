import assert from "node:assert/strict";
import { test } from "node:test";
import { run, scratch } from "../support/program.js";

function assertNear(actual, expected, tolerance = 0.01) {
  assert.ok(
    Math.hypot(...actual.map((value, axis) => value - expected[axis])) <= tolerance,
    `${actual} is not ${expected}`,
  );
}

/** One cell, from 0 to 2 along x and z. Its way in, at x = 0, has the id 1. */
function hut(entrance) {
  return [entrance, "wall", "wall", "wall"].map((piece, turns) => ({ op: "place", piece, cell: [0, 0, 0], turns }));
}

const wayIn = { op: "path", from: [-5, 0, 1], to: [1, 0, 1] };

test("a dropped stack comes to rest, and is in the same place after a restart", (t) => {
  const world = scratch(t, "stack.world");
  const heights = [3, 6, 9, 12];
  const drops = heights.map((y) => ({ op: "place_part", position: [0, y, 0], material: "wood", anchored: false }));
  const questions = heights.map((_, index) => ({ op: "get", id: index + 1 }));
  const [falling, , rested, ...stack] = run(
    [...drops, { op: "step", ticks: 10 }, questions[0], { op: "step", ticks: 600 }, ...questions],
    world,
  ).slice(drops.length);
  assert.deepEqual([falling.moving, rested.moving], [4, 0]);
  for (const [index, { object }] of stack.entries()) {
    assertNear(object.position, [0, 1 + 2 * index, 0], 0.1);
  }
  assert.deepEqual(run([{ op: "step", ticks: 600 }, ...questions], world).slice(1), stack);
});

test("a path into a hut follows its doorway, the wall that replaces it, and that wall's storing", () => {
  const step = { op: "step", ticks: 5 };
  const paths = run(
    [
      ...hut("doorway"),
      ...[wayIn, { op: "demolish", id: 1 }, hut("wall")[0], step],
      ...[wayIn, { op: "store", id: 5 }, step, wayIn],
    ],
    undefined,
    "claims",
  ).filter((answer) => "points" in answer);
  const straight = [wayIn.from, wayIn.to];
  assert.deepEqual(
    paths.map(({ points }) => points),
    [straight, null, straight],
  );
});

test("a door opens for its claim's owner alone, lets a character and a path in, and is open after a restart", (t) => {
  const world = scratch(t, "door.world");
  const setting = [
    ...hut("door"),
    { op: "join", player: "ann", position: [-3, 0, 1] },
    { op: "join", player: "bob" },
    { op: "set_area", position: [0, 0, 0], radius: 8, access: "private", owner: "ann" },
  ];
  const walk = { op: "walk", as: "ann", direction: [1, 0, 0], ticks: 120 };
  const [noWay, stopped, stranger, opened, entered] = run(
    [...setting, wayIn, walk, { op: "use", as: "bob", id: 1 }, { op: "use", as: "ann", id: 1 }, walk],
    world,
    "claims",
  ).slice(setting.length);
  assert.deepEqual([noWay.points, stranger.refusal, opened.open], [null, "not-allowed", true]);
  assertNear(stopped.position, [-0.34, 0, 1]);
  assertNear(entered.position, [1.6, 0, 1]);
  const [door, way] = run([{ op: "get", id: 1 }, wayIn], world, "claims");
  assert.equal(door.object.open, true);
  assert.deepEqual(way.points.at(-1), wayIn.to);
});

test("bad values for what moves are refused, with their cause", () => {
  const answers = run([
    { op: "step", ticks: -1 },
    { op: "step", ticks: 1e9 },
    { op: "path", from: [0, 0, 0], to: [1e300, 0, 0] },
    { op: "walk", ticks: 1 },
    { op: "use", id: 7 },
  ]);
  const causes = [/ticks must be/, /ticks must be/, /\bto\b/, /joined with a position/, /id 7/];
  for (const [index, cause] of causes.entries()) {
    assert.match(answers[index].detail, cause);
  }
});

test("a part counts as moving for all of a long fall, and no path leads through the inside of a block", () => {
  const answers = run([
    { op: "place_part", position: [99, 9000, 0], anchored: false },
    ...Array(60).fill({ op: "step", ticks: 15 }),
    { op: "place_part", position: [0, 2, 0], size: [4, 4, 4] },
    { op: "path", from: [-1, 0, 0], to: [1, 0, 0] },
  ]);
  assert.deepEqual(
    answers.slice(1, 61).map(({ moving }) => moving),
    Array(60).fill(1),
  );
  assert.equal(answers.at(-1).points, null);
});
