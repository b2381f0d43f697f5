import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gameWith, objectsIn, root, run, scratch, serve, shared, trowel } from "../support/program.js";

const cottage = shared("games/cottage");
// The world there was saved in format 9, from its build.jsonl, and is never saved again.
const furnished = join(root, "tests", "worlds", "furnished");
const turned = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
const down = (x, z) => ({ origin: [x, 50, z], direction: [0, -1, 0] });
const rounded = (numbers) => numbers.map((number) => Math.round(number * 1000) / 1000 + 0);

test("the shared cottage plays as it is", { skip: cottage.skip }, async (t) => {
  assert.match(trowel(["check", cottage.path]).stdout, /is sound/);
  const server = await serve(t, scratch(t, "a.world"), { game: cottage.path });
  const put = async (piece, ray, turns = 0) => {
    const [{ position, rotation }] = await server.run([{ op: "aim_piece", piece, ...ray, turns }]);
    const [{ id, refusal, detail }] = await server.run([{ op: "place", piece, position, rotation }]);
    return id === undefined ? `${refusal}: ${detail}` : (await server.run([{ op: "get", id }]))[0].object;
  };
  await server.run(["floor", "wall"].map((piece) => ({ op: "place", piece, cell: [20, 0, 0] })));
  assert.partialDeepStrictEqual(await put("table", down(41.3, 1.1)), { position: [41.25, 0.2, 1], on: 1 });
  assert.partialDeepStrictEqual(await put("candle", down(41.5, 1)), { position: [41.5, 1.2, 1], on: 3 });
  assert.partialDeepStrictEqual(await put("torch", { origin: [30, 1.5, 1], direction: [1, 0, 0] }), { on: 2 });
  assert.equal(await put("candle", down(50, 0)), "unsupported: That goes on a table");

  await server.run([{ op: "place", piece: "triangle", position: [0, 0, 1.732051], rotation: turned(0) }]);
  for (let count = 1; count < 6; ++count) {
    const at = (degrees, radius) => [Math.sin, Math.cos].map((part) => radius * part((degrees * Math.PI) / 180));
    const { position } = await put("triangle", down(...at(60 * count - 30, 1.5)), count);
    assert.deepEqual(rounded([position[0], position[2]]), rounded(at(60 * count, Math.sqrt(3))));
  }
});

test("a furnished world opens whole, and comes back the same from a script", (t) => {
  const [world, copy, script] = ["a.world", "b.world", "a.jsonl"].map((name) => scratch(t, name));
  copyFileSync(join(furnished, "format-9.world"), world);
  const objects = objectsIn(world, 3, furnished);
  assert.deepEqual(
    objects.map(({ piece, position, rotation, on, stored }) => [piece, position, rounded(rotation), on, stored]),
    [
      ["table", [1.25, 0, -3], rounded(turned(30)), null, false],
      ["candle", [1.5, 1, -3], [0, 0, 0, 1], 1, false],
      ["candle", [1, 1, -3], [0, 0, 0, 1], null, true],
    ],
  );
  assert.equal(trowel(["export", script, furnished, "--world", world]).status, 0);
  assert.equal(trowel(["import", script, furnished, "--world", copy]).status, 0);
  assert.deepEqual(objectsIn(copy, 3, furnished), objects);
  const [{ ids }, { object }] = run(
    [
      { op: "paste", blueprint: "Laid", offset: [9, 0, 0] },
      { op: "get", id: 5 },
    ],
    copy,
    furnished,
  );
  assert.deepEqual([ids, object.on], [[4, 5], 4]);
});

test("a script's rule sees what is carried, and a path goes round a free piece", (t) => {
  const game = gameWith(t, {
    "game.toml": '[rules]\nscript = "rules.lua"\n[pieces.crate]\nslot = "free"\n',
    "rules.lua": `function check_place(edit)
      if edit.is_carried and edit.object.position[1] > 5 then return refuse("blocked", "It would fall off") end
    end`,
  });
  const answers = run(
    [
      ...[0, 2].map((y) => ({ op: "place", piece: "crate", position: [0, y, 0] })),
      { op: "move", id: 1, position: [6, 0, 0] },
      { op: "move", id: 1, rotation: turned(45) },
      { op: "place", piece: "crate", cell: [3, 0, 3] },
      { op: "move", id: 1, cell: [0, 0, 0], position: [1, 0, 0] },
      { op: "path", from: [-4, 0, 0], to: [4, 0, 0] },
    ],
    null,
    game,
  );
  assert.deepEqual(
    answers.slice(2, -1).map(({ refusal }) => refusal),
    ["blocked", undefined, "invalid", "invalid"],
  );
  assert.ok(answers.at(-1).points.some(([, , z]) => Math.abs(z) > Math.SQRT2));
});

test("a game file's mistakes about free pieces are named", (t) => {
  const checked = (keys) => trowel(["check", gameWith(t, { "game.toml": `[pieces.a]\n${keys}` })]).stderr;
  assert.match(checked('rests_on = ["wall"]'), /:2: .*is only for a free piece/);
  assert.match(checked('slot = "free"\nrests_on = ["wal"]'), /:3: .*did you mean "wall"/);
  assert.match(checked('sockets = [{ kind = "a", position = [0, 0, 0], facing = [0, 0, 0] }]'), /must be a direction/);
  assert.match(checked('sockets = [{ kind = "a" }]'), /position is missing/);
  assert.match(checked('slot = "free"\nneeds = ["tabel"]'), /needs "tabel", which is no piece's tag/);
});
