import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run, scratch } from "../support/program.js";
import { game, playSeededCommands } from "../support/seeded-commands.js";

for (let seed = 1; seed <= 2 * Number(process.env.TROWEL_EFFORT ?? 1); ++seed) {
  test(`one sequence gives the same answers and world natively and in WebAssembly: seed ${seed}`, async (t) => {
    const { room, lines, answers } = await playSeededCommands(seed);
    const path = scratch(t, "world.jsonl");
    assert.deepEqual(answers, run([...lines, { op: "export", path }], null, game).slice(0, -1));
    assert.equal(room.save().replace(/,"slot":"\w+","cells":\[.*?\]/g, ""), readFileSync(path, "utf8"));
    const kinds = new Set(answers.map(({ refusal }) => refusal));
    assert.ok(kinds.size > 4 && room.world.find().length > 200, `it did little: ${[...kinds]}`);
  });
}
