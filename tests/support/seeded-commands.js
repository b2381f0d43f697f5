// Seeded commands of two players, which every build and binding must answer alike.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createRoom } from "trowel";
import { root } from "./program.js";

export const game = join(root, "tests/worlds");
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

/** Plays them in WebAssembly, and gives each as a script's operation, with its answer. */
export async function playSeededCommands(seed) {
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
  return { room, lines, answers };
}
