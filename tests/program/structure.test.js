import assert from "node:assert/strict";
import { test } from "node:test";
import { gameWith, run, scratch, serve, shared, trowel } from "../support/program.js";

const keep = shared("games/keep");
const hour = { op: "step", ticks: 216_000 };
const column = (piece, x, count) =>
  Array.from({ length: count }, (_, y) => ({ op: "place", piece, cell: [x, y, 0], as: "ann" }));
const trait = (name, holder) => ({ op: "get_trait", name, ...holder });

test("the shared keep plays as it is", { skip: keep.skip }, () => {
  const lines = [
    [{ op: "join", player: "ann" }],
    ...column("wood_block", 0, 10).map((line) => [line]),
    [{ op: "place", piece: "wood_block", cell: [0, 10, 0] }, { refusal: "unsupported" }],
    [{ op: "support", id: 10 }, { value: 10 }],
    [{ op: "demolish", id: 8, dry: true }, { collapsed: [9, 10] }],
    [{ op: "demolish", id: 8, as: "ann" }, { collapsed: [9, 10] }],
    [trait("timber", { player: "ann" }), { value: 962 }],
    [{ op: "undo", as: "ann" }],
    [
      { op: "damage", id: 1, amount: 30 },
      { destroyed: [], collapsed: [] },
    ],
    [{ op: "damage", id: 1, amount: 30, as: "ann" }, { refusal: "not-allowed" }],
    [{ op: "repair", id: 1, as: "ann" }],
    [trait("timber", { player: "ann" }), { value: 958 }],
    [{ op: "upgrade", id: 1, piece: "stone_block", as: "ann" }],
    [trait("health", { id: 1 }), { value: 400 }],
    [{ op: "support", id: 10 }, { value: 20 }],
    [{ op: "batch", ops: [{ op: "store", id: 9 }] }, { collapsed: [10] }],
    [
      { op: "damage", position: [1, 13, 1], radius: 0.5, amount: 100 },
      { destroyed: [7], collapsed: [8] },
    ],
    [{ op: "place", piece: "flag", cell: [30, 5, 0] }, { id: 11 }],
    [{ op: "support", id: 11 }, { value: null }],
  ];
  const answers = run(
    lines.map(([line]) => line),
    null,
    keep.path,
  );
  for (const [index, [line, wanted = { ok: true }]] of lines.entries()) {
    assert.partialDeepStrictEqual(answers[index], wanted, `${JSON.stringify(line)}: ${JSON.stringify(answers[index])}`);
  }
});

test("decay goes on across a restart and an export, and spares a claim", { skip: keep.skip }, (t) => {
  const [world, copy, script] = ["a.world", "b.world", "a.jsonl"].map((name) => scratch(t, name));
  const flag = { op: "place", piece: "flag", cell: [21, 0, 0], as: "ann" };
  run(
    [{ op: "join", player: "ann" }, ...column("wood_block", 0, 1), ...column("wood_block", 20, 1), flag, hour],
    world,
    keep.path,
  );
  assert.equal(trowel(["export", script, keep.path, "--world", world]).status, 0);
  assert.equal(trowel(["import", script, keep.path, "--world", copy]).status, 0);
  for (const file of [world, copy]) {
    const healths = [1, 2].map((id) => trait("health", { id }));
    const answers = run([...healths, hour, healths[0], hour, { op: "find" }], file, keep.path);
    assert.deepEqual(
      [...answers.slice(0, 4).map(({ value }) => value), answers[5].ids],
      [67, 100, undefined, 34, [2, 3]],
    );
  }
});

test("mistakes in support and health are named", (t) => {
  const text = `[support.wood]
strength = 100
loss_up = 0
[pieces.a]
support = "wod"
decay_hours = 2
upgrades_to = ["b", "c"]
[pieces.b]
slot = "wall"
loss_up = 3
`;
  const { status, stderr } = trowel(["check", gameWith(t, { "game.toml": text })]);
  assert.equal(status, 1);
  for (const cause of [
    /loss_up must be a whole number from 1/,
    /loss_across is missing/,
    /"wod", which is no material; did you mean/,
    /decay_hours has no health/,
    /"b" in upgrades_to, which has another slot/,
    /"c" in upgrades_to, which is no piece/,
    /b.loss_up has no material/,
  ]) {
    assert.match(stderr, cause);
  }
});

test("in the fort, a team gathers, and the catapult brings the old tower down for good", async (t) => {
  const world = scratch(t, "fort.world");
  await (await serve(t, world, { game: "fort" })).stop();
  const play = (...lines) => run(lines, world, "fort");
  const [catapult, flag, tree, spire] = play(
    ...["catapult", "red_flag", "tree", "stone_spire"].map((piece) => ({ op: "find", piece })),
  ).map(({ ids }) => ids[0]);
  const act = (verb, id) => ({ op: "act", as: "ann", verb, id });
  const gathered = play(
    { op: "join", player: "ann" },
    act("join_red", flag),
    ...Array(6).fill(act("cut_wood", tree)),
    trait("wood", { team: "red" }),
    { op: "demolish", as: "ann", id: flag },
    { op: "get", id: tree },
  );
  assert.deepEqual([gathered[8].value, gathered[9].refusal, gathered[10].ok], [272, "not-allowed", false]);

  const shots = play(
    ...Array(4)
      .fill([act("fire", catapult), { op: "step", ticks: 120 }])
      .flat(),
  );
  assert.ok(
    shots.every(({ ok }) => ok) && shots.some(({ collapsed }) => collapsed?.includes(spire)),
    JSON.stringify(shots),
  );
  const [gone, ...turns] = play({ op: "get", id: spire }, act("turn_left", catapult), act("range", catapult));
  assert.deepEqual([gone.ok, ...turns.map(({ ok }) => ok)], [false, true, true]);
});
