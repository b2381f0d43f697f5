import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createRoom } from "trowel";
import { root, run, scratch } from "../support/program.js";

const game = join(root, "tests/worlds");
const gameText = readFileSync(join(game, "game.toml"), "utf8");
const pieces = [...gameText.matchAll(/^\[pieces\.(\w+)\]/gm)].map((match) => match[1]);
const players = ["ann", "bob"];

/** Each is a command's name and its fields, given the ids that stand. */
function commandsFrom(seed) {
  let state = seed;
  const share = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const oneOf = (choices) => choices[Math.floor(share() * choices.length)];
  const vector = (low, high) => [0, 0, 0].map(() => low + share() * (high - low));
  const cell = () => vector(0, 5).map((length, axis) => Math.floor(axis === 1 ? length / 3 : length));
  const shape = () => oneOf(["block", "ball", "cylinder", "wedge", "corner_wedge", "truss"]);
  const part = () => ({
    shape: shape(),
    position: vector(0, 30),
    size: vector(0.5, 5),
    rotation: [...vector(-1, 1), 1],
  });
  const makers = [
    () => ["place_part", { ...part(), position: vector(-2, 30).map((length) => length ** (length > 28 ? 4 : 1)) }],
    () => ["place_part", part()],
    () => ["place", { piece: oneOf(pieces), cell: cell(), turns: oneOf([0, 1, 2, 3]) }],
    (id) => ["move", { id, cell: cell() }],
    () => ["place", { piece: "wall", cell: [Math.floor(200 * share()), 0, 40] }],
    (id) => ["translate", { id, offset: vector(-20, 20), stop_at_contact: true }],
    (id) => ["turn", { id, axis: vector(-1, 1), degrees: 200 * share(), pivot: vector(0, 30), stop_at_contact: true }],
    (id) => ["resize", { id, direction: vector(-1, 1), distance: 6 * share() - 2 }],
    (id) => ["repeat", { id, count: 2, offset: vector(-4, 4) }],
    (id) => [oneOf(["store", "demolish"]), { id }],
    () => [oneOf(["undo", "redo"]), {}],
  ];
  return (ids) => [oneOf(players), ...oneOf(makers)(oneOf(ids) ?? 1)];
}

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

for (let seed = 1; seed <= 2 * Number(process.env.TROWEL_EFFORT ?? 1); ++seed) {
  test(`one sequence gives the same answers and world natively and in WebAssembly: seed ${seed}`, async (t) => {
    const room = await createRoom({ game: gameText });
    const next = commandsFrom(seed);
    const lines = players.map((player) => ({ op: "join", player }));
    const answers = players.map((player) => room.commands.join({ player }));
    for (let step = 0; step < 1500; ++step) {
      const [player, op, fields] = next(room.world.find());
      const { refusal, ...answer } = room.as(player)[camelCase(op)](fields);
      lines.push({ op, as: player, ...fields });
      answers.push(refusal ? { ok: false, refusal: refusal.reason, detail: refusal.detail } : answer);
    }
    const path = scratch(t, "world.jsonl");
    assert.deepEqual(answers, run([...lines, { op: "export", path }], null, game).slice(0, -1));
    assert.equal(room.save().replace(/,"slot":"\w+","cells":\[.*?\]/g, ""), readFileSync(path, "utf8"));
    const kinds = new Set(answers.map(({ refusal }) => refusal));
    assert.ok(kinds.size > 4 && room.world.find().length > 200, `it did little: ${[...kinds]}`);
  });
}
