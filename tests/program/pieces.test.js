import assert from "node:assert/strict";
import { test } from "node:test";
import { answersIn, linesOf, run, scratch, trowel } from "../support/program.js";

/** Runs each operation, and expects the answer beside it: a refusal's name, or the fields besides `ok`. */
function expectAnswers(game, steps, world) {
  const answers = run(
    steps.map(([operation]) => operation),
    world,
    game,
  );
  for (const [index, [operation, expected]] of steps.entries()) {
    const { ok, refusal, ...fields } = answers[index];
    assert.deepEqual(ok ? fields : refusal, expected, JSON.stringify([operation, answers[index]]));
  }
}

const join = (player) => [{ op: "join", player }, {}];

test("pieces are placed, found, aimed at, moved, stored and granted", () => {
  const wall = { piece: "wall", cell: [3, 0, 0], turns: 2, variant: "brick", placed_by: "ann" };
  expectAnswers("sandbox", [
    join("ann"),
    [{ op: "place", as: "ann", piece: "wall", cell: [0, 0, 0], turns: 2, dry: true }, {}],
    [{ op: "place", as: "ann", piece: "wall", cell: [0, 0, 0], turns: 2 }, { id: 1 }],
    [{ op: "place", as: "ann", piece: "wall", cell: [1, 0, 0] }, "occupied"],
    [{ op: "piece_at", cell: [1, 0, 0], slot: "wall" }, { id: 1 }],
    [{ op: "piece_at", cell: [1, 0, 0], slot: "floor" }, { id: null }],
    [
      { op: "aim_piece", piece: "floor", origin: [4.1, 9, 1], direction: [0, -1, 0], turns: 1 },
      { cell: [1, 1, 0], turns: 1 },
    ],
    [
      { op: "aim_piece", piece: "floor", origin: [0, 9, 0], direction: [0, 1, 0] },
      { cell: null, turns: null },
    ],
    [{ op: "move", as: "ann", id: 1, cell: [3, 0, 0], variant: "brick" }, {}],
    [{ op: "get", id: 1 }, { object: { ...wall, stored: false } }],
    [{ op: "store", as: "ann", id: 1 }, {}],
    [{ op: "grant", for: "ann", piece: "tree" }, { id: 2 }],
    [{ op: "move", as: "ann", id: 2, cell: [0, 0, 0] }, {}],
    [{ op: "stats" }, { parts: 0, pieces: 1, stored: 1 }],
    [{ op: "place", piece: "moat", cell: [0, 0, 0] }, "invalid"],
    [{ op: "place", piece: "wall", cell: [1e15, 0, 0] }, "out-of-bounds"],
  ]);
});

test("areas and traits are set, changed and kept", (t) => {
  const world = scratch(t, "kept.world");
  const floor = { op: "place", as: "bob", piece: "floor", cell: [0, 0, 0], dry: true };
  const area = { position: [0, 0, 0], radius: 9, access: "private", owner: "ann", levels: [0, 2] };
  const first = [
    join("ann"),
    join("bob"),
    [{ op: "set_area", ...area }, { id: 1 }],
    [floor, "not-allowed"],
    [{ op: "set_area", as: "ann", id: 1, guests: ["bob"] }, { id: 1 }],
    [{ op: "set_area", as: "ann", id: 1, radius: 99 }, "not-allowed"],
    [{ op: "set_trait", name: "motto", value: "Build" }, { value: "Build" }],
    [{ op: "add_trait", name: "coins", player: "bob", value: 7 }, { value: 7 }],
    [{ op: "add_trait", as: "bob", name: "coins", player: "bob", value: 7 }, "not-allowed"],
  ];
  expectAnswers("sandbox", first, world);
  const second = [
    join("bob"),
    [floor, {}],
    [{ op: "get_trait", name: "coins", player: "bob" }, { value: 7 }],
    [{ op: "get_trait", name: "coins" }, { value: null }],
    [{ op: "remove_area", id: 1 }, {}],
    [{ op: "remove_area", id: 1 }, "invalid"],
  ];
  expectAnswers("sandbox", second, world);
});

test("a field of the wrong type is an error, and the run goes on", () => {
  const lines = [
    { op: "place", piece: "wall", cell: [0, 0] },
    { op: "set_trait", name: "coins", value: [1] },
    { op: "piece_at", cell: [0, 0, 0] },
    { op: "stats" },
  ];
  const { status, stdout } = trowel(["run"], linesOf(lines));
  const errors = answersIn(stdout).map(({ error }) => error?.match(/^line \d.*(cell|value|slot)/)[1]);
  assert.deepEqual([status, errors], [1, ["cell", "value", "slot", undefined]]);
});

test("the island has one treasury, free moves and retrievals, and no demolishing", () => {
  expectAnswers("island", [
    join("ann"),
    [{ op: "place", as: "ann", piece: "palm", cell: [2, 2, 10] }, { id: 1 }],
    [{ op: "place", as: "ann", piece: "palm", cell: [4, 9, 10] }, "blocked"],
    [{ op: "move", as: "ann", id: 1, cell: [3, 2, 10] }, {}],
    [{ op: "demolish", as: "ann", id: 1 }, "not-allowed"],
    [{ op: "store", as: "ann", id: 1 }, {}],
    join("bob"),
    [{ op: "move", as: "bob", id: 1, cell: [2, 2, 10] }, {}],
    [{ op: "get_trait", name: "coins" }, { value: 970 }],
  ]);
});

test("in the claims, a guest builds with their own timber, and only the owner demolishes, for half", () => {
  const timber = (player, value) => [{ op: "get_trait", name: "timber", player }, { value }];
  expectAnswers("claims", [
    join("ann"),
    join("bob"),
    [{ op: "place", as: "ann", piece: "lantern", cell: [0, 0, 0] }, { id: 1 }],
    [{ op: "place", as: "bob", piece: "lantern", cell: [6, 0, 0] }, "not-allowed"],
    [{ op: "set_area", as: "ann", id: 2, guests: ["bob"] }, { id: 2 }],
    [{ op: "place", as: "bob", piece: "roof", cell: [1, 1, 0] }, { id: 3 }],
    [{ op: "demolish", as: "bob", id: 3 }, "not-allowed"],
    [{ op: "demolish", as: "ann", id: 3 }, {}],
    timber("ann", 281),
    timber("bob", 297),
  ]);
});
