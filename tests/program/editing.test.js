import assert from "node:assert/strict";
import { test } from "node:test";
import { answersIn, linesOf, run, scratch, trowel } from "../support/program.js";

const part = (x, more = {}) => ({ op: "place_part", position: [x, 1, 0], ...more });
const get = (id) => ({ op: "get", id });
const join = (player) => ({ op: "join", player });

test("objects are moved, turned and resized as far as contact, scaled and mirrored", () => {
  const stopping = { ids: [1], stop_at_contact: true };
  const answers = run([
    part(0),
    part(10.3),
    { op: "translate", offset: [20, 0, 0], ...stopping },
    { op: "turn", axis: [0, 1, 0], degrees: 45, pivot: [8.3, 1, 0], ...stopping },
    { op: "translate", ids: [1], offset: [-4.3, 0, 0] },
    { op: "resize", direction: [1, 0, 0], distance: 9, ...stopping },
    { op: "scale", ids: [1], factor: 2 },
    { op: "mirror", ids: [1], axis: "x", pivot: [0, 0, 0] },
    get(1),
  ]);
  assert.deepEqual([answers[2].distance, answers[3].degrees, answers[5].distance], [8.3, 0, 4.3]);
  assert.deepEqual(
    [answers[8].object.position, answers[8].object.size],
    [
      [-6.15, 2, 0],
      [12.6, 4, 4],
    ],
  );
});

test("properties are set, painted, picked, and read where they agree", () => {
  const [, , , , common, picked, missed, bad] = run([
    part(0),
    part(5, { shape: "ball" }),
    { op: "paint", ids: [1, 2], material: "Wood Planks", color: "#102030" },
    { op: "set_properties", id: 2, size: [null, 3, null], orientation: [0, 30, 0], protected: false },
    { op: "properties", ids: [1, 2] },
    { op: "pick", origin: [5, 9, 0], direction: [0, -1, 0] },
    { op: "pick", origin: [50, 9, 0], direction: [0, -1, 0] },
    { op: "paint", ids: [1], material: "cheese" },
  ]);
  assert.deepEqual(common.properties, {
    anchored: true,
    collides: true,
    color: "#102030",
    material: "wood_planks",
    name: "",
    orientation: [0, null, 0],
    position: [null, 1, 0],
    reflectance: 0,
    transparency: 0,
    type: "block",
  });
  assert.deepEqual([picked.id, picked.properties.size, picked.properties.orientation], [2, [3, 3, 3], [0, 30, 0]]);
  assert.deepEqual([missed.id, bad.detail], [null, "No such material: cheese"]);
});

test("a group is copied, pasted, duplicated and repeated, each copy a group of its own", () => {
  const answers = run([
    part(0),
    part(2, { shape: "wedge" }),
    { op: "group", ids: [1, 2] },
    { op: "copy", ids: [1, 2] },
    { op: "paste", origin: [1, 9, 0], direction: [0, -1, 0], mirror: "x" },
    { op: "paste", position: [20, 0, 0], turns: 1 },
    { op: "duplicate", ids: [1, 2] },
    { op: "repeat", ids: [2], count: 2, offset: [0, 2, 0], degrees: 90, pivot: [0, 0, 0] },
    { op: "ungroup", ids: [1] },
    { op: "select", ids: [2, 3] },
    ...[4, 6, 7, 10].map(get),
  ]);
  assert.deepEqual(
    answers.slice(4, 8).map(({ ids }) => ids),
    [
      [3, 4],
      [5, 6],
      [7, 8],
      [9, 10],
    ],
  );
  assert.deepEqual(answers[9].ids, [2, 3, 4]);
  assert.deepEqual(
    answers.slice(10).map(({ object }) => object.position),
    [
      [0, 3, 0],
      [20, 1, -1],
      [4, 1, 0],
      [-2, 5, 0],
    ],
  );
});

test("a blueprint outlasts the run, and is paid for whole", (t) => {
  const world = scratch(t, "island.world");
  const walls = [0, 1].map((z) => ({ op: "place", piece: "wall", cell: [0, 0, z] }));
  const claim = { op: "set_area", position: [0, 0, 0], radius: 60, access: "private", owner: "ann" };
  run([...walls, { op: "save_blueprint", name: "Fence", ids: [1, 2] }, join("ann"), claim], world, "claims");
  const timber = (value) => ({ op: "set_trait", player: "ann", name: "timber", value });
  const paste = { op: "paste", as: "ann", blueprint: "Fence", offset: [4, 0, 0] };
  const [list, , poor, , bought, left, refused, removed] = run(
    [
      { op: "blueprints" },
      timber(3),
      paste,
      timber(4),
      paste,
      { op: "get_trait", player: "ann", name: "timber" },
      { op: "remove_blueprint", as: "ann", name: "Fence" },
      { op: "remove_blueprint", name: "Fence" },
    ],
    world,
    "claims",
  );
  assert.deepEqual(
    list.blueprints.map(({ name, count }) => [name, count]),
    [["Fence", 2]],
  );
  assert.deepEqual(
    [poor.refusal, bought.ids, left.value, refused.refusal, removed.ok],
    ["no-resource", [4, 5], 0, "not-allowed", true],
  );
});

test("each player undoes and redoes their own edits, and trust opens protected parts", () => {
  const nudge = { op: "translate", as: "bo", ids: [1], offset: [1, 0, 0] };
  const answers = run([
    join("ann"),
    join("bo"),
    part(0, { as: "ann" }),
    nudge,
    { op: "trust", as: "ann", player: "bo" },
    nudge,
    { op: "undo", as: "ann", dry: true },
    { op: "undo", as: "bo" },
    { op: "undo", as: "ann" },
    get(1),
    { op: "redo", as: "ann" },
    { op: "redo", as: "ann" },
    get(1),
  ]);
  assert.equal(
    answers
      .slice(3)
      .map(({ refusal }) => refusal ?? "ok")
      .join(" "),
    "not-allowed ok ok not-allowed ok ok invalid ok invalid ok",
  );
  assert.deepEqual(answers.at(-1).object.position, [0, 1, 0]);
});

test("an editing line that lacks what it needs says so", () => {
  const lines = [
    { op: "undo" },
    { op: "paste" },
    { op: "paste", offset: [0, 0, 0] },
    part(0),
    { op: "mirror", ids: [1], axis: "w" },
    { op: "paint", ids: [1], colour: "#ffffff" },
  ];
  const causes = answersIn(trowel(["run"], linesOf(lines)).stdout).map(({ error, detail }) => error ?? detail);
  assert.deepEqual(causes, [
    'line 1: the field "as" is missing',
    'line 2: the field "offset", "position" or "origin" is missing',
    "Nothing has been copied",
    undefined,
    "The axis must be x, y or z",
    'line 6: the field "colour" is unknown',
  ]);
});
