import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { answersIn, linesOf, partCount, run, scratch, start, trowel } from "../support/program.js";
import { hut } from "../support/roblox.js";

const down = [0, -1, 0];

test("a part comes back with the fields that placed it", () => {
  const fields = {
    shape: "corner_wedge",
    position: [1.5, 2, -3],
    size: [1, 2, 3],
    rotation: [0, 1, 0, 0],
    material: "wood_planks",
    color: "#12ab9f",
    transparency: 0.25,
    reflectance: 0.5,
    anchored: false,
    protected: false,
    name: 'é "quoted"; drop table',
    collides: false,
  };
  const answers = run([
    { op: "join", player: "p1" },
    { op: "place_part", as: "p1", ...fields },
    { op: "get", id: 1 },
  ]);
  assert.deepEqual(answers, [{ ok: true }, { ok: true, id: 1 }, { ok: true, object: { ...fields, placed_by: "p1" } }]);
});

test("aim, sweep and drag answer without changing anything", () => {
  const answers = run([
    { op: "place_part", position: [0, 2, 0], size: [8, 4, 8] },
    { op: "place_part", position: [20, 1, 0] },
    { op: "aim_part", origin: [1.1, 50, 0.1], direction: down },
    { op: "aim_part", origin: [0, 50, 0], direction: [0, 1, 0] },
    { op: "sweep", ids: [2], direction: [-1, 0, 0], max_distance: 100 },
    { op: "sweep", ids: [2], direction: [1, 0, 0], max_distance: 100 },
    { op: "drag", ids: [2], grab: [20, 2, 0], origin: [1, 50, 1], direction: down },
    { op: "get", id: 2 },
  ]);
  assert.deepEqual(answers.slice(2, -1), [
    { ok: true, position: [1, 5, 0], rotation: [0, 0, 0, 1] },
    { ok: true, position: null, rotation: null },
    { ok: true, distance: 15, overlapping: false },
    { ok: true, distance: null, overlapping: false },
    { ok: true, offset: [-19, 4, 1] },
  ]);
  assert.deepEqual(answers.at(-1).object.position, [20, 1, 0]);
});

test("translate, turn and demolish edit, unless dry, and an id is never used again", (t) => {
  const world = scratch(t, "a world é.world");
  const edits = [
    { op: "place_part", position: [1, 1, 0] },
    { op: "place_part", position: [9, 1, 0] },
    { op: "translate", ids: [1], offset: [2, 0, 0] },
    { op: "turn", ids: [1], axis: [0, 1, 0], degrees: 90, pivot: [0, 0, 0] },
    { op: "demolish", id: 1, dry: true },
    { op: "demolish", id: 2 },
  ];
  assert.ok(run(edits, world).every((answer) => answer.ok));
  const [moved, added, stats] = run([{ op: "get", id: 1 }, edits[0], { op: "stats" }], world);
  assert.deepEqual(moved.object.position, [0, 1, -3]);
  assert.equal(added.id, 3);
  assert.deepEqual(stats, { ok: true, parts: 2, pieces: 0, stored: 0 });
});

test("a bad value is refused with its cause, and the world's file does not change", (t) => {
  const world = scratch(t, "kept.world");
  run([{ op: "place_part", position: [0, 1, 0] }], world);
  const before = readFileSync(world);
  const causes = {
    '{"op":"place_part","position":[1e999,0,0]}': /finite/,
    '{"op":"place_part","position":[0,0,0],"size":[2049,1,1]}': /2,?048/,
    '{"op":"place_part","position":[0,0,0],"size":[0,1,1]}': /0\.001/,
    '{"op":"place_part","position":[0,0,0],"rotation":[0,0,0,0]}': /rotation/,
    '{"op":"place_part","position":[0,0,0],"shape":"cone"}': /cone/,
    '{"op":"place_part","position":[0,0,0],"as":"nobody"}': /nobody/,
    '{"op":"translate","ids":[1,77],"offset":[1,0,0]}': /77/,
    '{"op":"sweep","ids":[1],"direction":[0,0,0],"max_distance":1}': /direction/,
    '{"op":"demolish","id":77}': /77/,
    '{"op":"import","path":"missing.rbxl"}': /No such file/,
  };
  const { status, stdout } = trowel(["run", "--world", world], Object.keys(causes).join("\n"));
  const answers = answersIn(stdout);
  for (const [index, [line, cause]] of Object.entries(causes).entries()) {
    assert.equal(answers[index].refusal, "invalid", line);
    assert.match(answers[index].detail, cause);
  }
  assert.equal(status, 0);
  assert.deepEqual(readFileSync(world), before);
});

test("joining again keeps a player's role, unless another is given", (t) => {
  const place = { op: "place_part", as: "vic", position: [0, 1, 0] };
  const join = (fields) => ({ op: "join", player: "vic", ...fields });
  const script = [join({ role: "visitor" }), join({ position: [9, 0, 9] }), place, join({ role: "member" }), place];
  const answers = run(script, scratch(t, "roles.world"));
  assert.equal(answers[2].refusal, "not-allowed");
  assert.equal(answers[4].id, 1);
});

test("past the edge of the world is out of bounds, and the limit is named", () => {
  const [, placed, moved] = run([
    { op: "place_part", position: [100000, 1, 0] },
    { op: "place_part", position: [100001, 1, 0] },
    { op: "translate", ids: [1], offset: [1, 0, 0] },
  ]);
  assert.deepEqual(moved, placed);
  assert.equal(placed.refusal, "out-of-bounds");
  assert.match(placed.detail, /100000/);
});

test("a line that cannot be understood gets its number, and the run goes on to fail", () => {
  const lines = [
    "not json",
    "",
    '{"op":"place_part"}',
    '{"op":"place_part","position":"here"}',
    '{"op":"place_part","position":[0,0,0],"colour":"#ffffff"}',
    '{"op":"fly"}',
    '{"op":"stats"}',
  ];
  const { status, stdout } = trowel(["run"], lines.join("\n"));
  const answers = answersIn(stdout);
  const errors = [/^line 1: /, /^line 3: .*position/, /^line 4: .*position/, /^line 5: .*colour/, /^line 6: .*fly/];
  for (const [index, error] of errors.entries()) {
    assert.match(answers[index].error, error);
  }
  assert.equal(answers.at(-1).parts, 0);
  assert.equal(status, 1);
});

test("a byte-order mark, CRLF and blank lines change nothing", () => {
  const script = linesOf([
    { op: "place_part", position: [0, 1, 0] },
    { op: "get", id: 1 },
  ]);
  const asWindowsSaves = trowel(["run"], `\uFEFF${script.replaceAll("\n", "\r\n \r\n")}`);
  assert.equal(asWindowsSaves.status, 0);
  assert.equal(asWindowsSaves.stdout, trowel(["run"], script).stdout);
});

test("an edit that was answered is there after a kill", async (t) => {
  const world = scratch(t, "killed.world");
  const { stdin, lines, stop } = start(t, ["run", "--world", world]);
  for (let count = 1; count <= 20; ++count) {
    stdin.write(linesOf([{ op: "place_part", position: [count, 1, 0] }]));
    assert.deepEqual(JSON.parse((await once(lines, "line"))[0]), { ok: true, id: count });
  }
  await stop("SIGKILL");
  assert.equal(partCount(world), 20);
});

test("import places a file's parts where the file has them", (t) => {
  const path = scratch(t, "hut.rbxm");
  writeFileSync(path, hut);
  const [imported, roof] = run([
    { op: "import", path },
    { op: "get", id: 2 },
  ]);
  assert.deepEqual(imported, {
    ok: true,
    ids: [1, 2],
    warnings: ["2 loose parts anchored", "1 part made smooth, without studs or inlets"],
  });
  assert.deepEqual([roof.object.shape, roof.object.position, roof.object.anchored], ["wedge", [100, 15, 0], true]);
});
