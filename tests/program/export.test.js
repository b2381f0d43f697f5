import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { objectsIn, program, root, run, scratch, serve, trowel } from "../support/program.js";

const kept = join(root, "tests", "worlds");

function succeed(words, input) {
  const result = trowel(words, input);
  assert.equal(result.status, 0, result.stderr + result.stdout);
  return result;
}

function scriptOf(t, world, game = "sandbox") {
  const path = scratch(t, "wörld 1.JSONL");
  succeed(["export", path, game, "--world", world]);
  return readFileSync(path, "utf8");
}

function importScript(t, script, world, game = "sandbox") {
  const path = scratch(t, "script.jsonl");
  writeFileSync(path, script);
  return trowel(["import", path, game, "--world", world]);
}

/** Straight from its file, and so by none of the export's own code. */
async function rowsOf(world) {
  const { DatabaseSync } = await import("node:sqlite");
  const database = new DatabaseSync(world);
  const tables =
    "players trust part_chunks piece_chunks areas guests traits blueprints blueprint_parts blueprint_pieces";
  const rows = tables.split(" ").map((table) => database.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all());
  database.close();
  return rows;
}

async function expectEqualCopies(t, world, game) {
  const script = scriptOf(t, world, game);
  const [imported, played] = [scratch(t, "imported.world"), scratch(t, "played.world")];
  assert.equal(importScript(t, `\uFEFF${script.replaceAll("\n", "\r\n")}`, imported, game).status, 0);
  assert.doesNotMatch(succeed(["run", game, "--world", played], script).stdout, /"ok":false/);
  run([], world, game);
  for (const copy of [imported, played]) {
    assert.deepEqual(await rowsOf(copy), await rowsOf(world));
    assert.equal(scriptOf(t, copy, game), script);
  }
  return script;
}

for (const name of ["format-3.world", "format-5.world", "format-6.world", "moved/format-5.world"]) {
  test(`the script of ${name} plays back to an equal world`, async (t) => {
    const world = scratch(t, "kept.world");
    copyFileSync(join(kept, name), world);
    await expectEqualCopies(t, world, kept);
  });
}

for (const game of ["sandbox", "island", "claims"]) {
  test(`the script of ${game}'s starter build plays back to an equal world`, async (t) => {
    const server = await serve(t, scratch(t, "starter.world"), { game });
    await server.cookieOf();
    const whileServed = scriptOf(t, server.world, game);
    await server.stop("SIGTERM");
    // The game's clock has run on meanwhile.
    const timeless = (script) => script.replace(/,"clock":\d+/, "");
    assert.equal(timeless(await expectEqualCopies(t, server.world, game)), timeless(whileServed));
  });
}

test("turned parts and pieces that the game has lost come back bit for bit", async (t) => {
  const world = scratch(t, "turned.world");
  const parts = Array.from({ length: 200 }, (_, index) => [
    {
      op: "place_part",
      position: [index / 7, 9, -index / 3],
      rotation: [Math.sin(index), index % 5, 0.3, Math.cos(3 * index)],
    },
    { op: "turn", id: index + 1, axis: [index % 2, 1 - (index % 2), 0], degrees: 90, pivot: [0, 0, 0] },
  ]);
  run(parts.flat(), world);
  run([{ op: "grant", piece: "palm" }], world, "island");
  assert.match(await expectEqualCopies(t, world, "sandbox"), /"piece":"palm".*"cells"/);
});

test("one edit changes one line of the script, which is as short as it can be", (t) => {
  const world = scratch(t, "git.world");
  run(
    [1, 3, 5].map((x) => ({ op: "place_part", position: [x, 1, 0] })),
    world,
  );
  const before = scriptOf(t, world).split("\n");
  run(
    [
      { op: "demolish", id: 1 },
      { op: "turn", id: 3, axis: [0, 1, 0], degrees: 90, pivot: [5, 0, 0] },
    ],
    world,
  );
  assert.deepEqual(scriptOf(t, world).split("\n"), [
    before[0],
    before[2],
    '{"op":"restore_part","id":3,"position":[5,1,0],"rotation":[0,1,0,1]}',
    '{"op":"end"}',
    "",
  ]);
});

test("a script adds to a world that has things in it, with new ids and groups, whole or not at all", (t) => {
  const world = scratch(t, "twice.world");
  run([...[1, 3].map((x) => ({ op: "place_part", position: [x, 1, 0] })), { op: "group", ids: [1, 2] }], world);
  const script = scriptOf(t, world);
  for (const length of [script.indexOf('{"op":"end"'), script.length - 30]) {
    assert.match(importScript(t, script.slice(0, length), world).stderr, /cut off/);
    assert.match(trowel(["run"], script.slice(0, length)).stderr, /cut off/);
  }
  for (const [line, cause] of [
    ['{"op":"demolish","id":1}', /ids were replaced/],
    ['{"op":"restore_area","id":3,"position":[0,0,0],"radius":1,"access":"closed","marker":1}', /marker must be/],
  ]) {
    assert.match(importScript(t, script.replace('{"op":"end"', `${line}\n{"op":"end"`), world).stderr, cause);
  }
  assert.equal(scriptOf(t, world), script);
  assert.match(importScript(t, script, world).stderr, /2 ids replaced/);
  assert.deepEqual(
    objectsIn(world, 4).map(({ group }) => group),
    [1, 1, 2, 2],
  );
});

test("a script leaves the players, traits and blueprints that a world has as they are", (t) => {
  const worldOf = (role, motto, x, more) => {
    const world = scratch(t, `${role}.world`);
    const lines = [
      { op: "join", player: "ann", role },
      { op: "set_trait", name: "motto", value: motto },
      { op: "place_part", position: [x, 1, 0], size: [x, 1, 1] },
      { op: "save_blueprint", name: "plank", ids: [1] },
    ];
    assert.ok(run([...lines, ...more], world).every(({ ok }) => ok));
    return world;
  };
  const ours = worldOf("owner", "ours", 1, []);
  const theirs = worldOf("visitor", "theirs", 5, [
    { op: "join", player: "bob" },
    { op: "trust", for: "ann", player: "bob" },
    { op: "remove_player", player: "ann" },
  ]);
  const before = scriptOf(t, ours).split("\n");
  assert.match(importScript(t, scriptOf(t, theirs), ours).stderr, /5 lines passed over/);
  const after = scriptOf(t, ours).split("\n");
  assert.deepEqual(
    after.filter((line) => !/"player":"bob","role"|"restore_part","id":2/.test(line)),
    before,
  );
  assert.equal(after.length, before.length + 2);
});

test("trowel run fails if it could not play all of an exported script", () => {
  const refused = '{"op":"restore_part","position":[0,0,0],"size":[0,1,1]}\n';
  assert.equal(trowel(["run"], refused).status, 0);
  assert.equal(trowel(["run"], `{"op":"begin"}\n${refused}{"op":"end"}\n`).status, 1);
});

test("only the game restores, and only what a world can hold", () => {
  const part = { op: "restore_part", position: [0, 1, 0] };
  const wall = { op: "restore_piece", piece: "wall", cell: [0, 0, 0] };
  const answers = run([
    { op: "join", player: "ann" },
    wall,
    wall,
    { ...part, as: "ann" },
    { ...part, placed_by: "nobody" },
    { ...part, size: [0, 1, 1] },
    { ...part, id: 2 ** 51 },
    { ...part, group: 2 ** 32 - 1 },
    { ...part, traits: { "": 1 } },
    { ...part, put_position: [0, 0, 0] },
    { ...wall, turns: 9 },
    { ...wall, piece: "moat" },
    { op: "restore_blueprint", name: "empty" },
  ]);
  assert.deepEqual(
    answers.slice(2).map(({ refusal }) => refusal),
    ["occupied", "not-allowed", ...Array(9).fill("invalid")],
  );
});

test("a world, or some of it, goes out and in again in each Roblox form", (t) => {
  const world = scratch(t, "out.world");
  const parts = [
    { position: [0.1, 7.3, -2], shape: "truss", size: [2, 8, 2], name: "Läufer", anchored: false, protected: false },
    {
      position: [9, 1, 0],
      name: "Orb",
      shape: "ball",
      material: "neon",
      color: "#102030",
      transparency: 0.3,
      collides: false,
    },
  ];
  run([...parts.map((part) => ({ op: "place_part", ...part })), { op: "grant", piece: "wall" }], world);
  for (const extension of ["rbxm", "RBXL", "rbxmx", "rbxlx"]) {
    const [path, copy] = [scratch(t, `my build.${extension}`), scratch(t, "in.world")];
    assert.equal(succeed(["export", path, "--world", world]).stderr, "trowel: 1 stored piece left out\n");
    succeed(["import", path, "--keep-loose", "--world", copy]);
    assert.deepEqual(objectsIn(copy, 2), objectsIn(world, 2));
    succeed(["export", "--ids", "2", path, "--world", world]);
    assert.deepEqual(
      run([
        { op: "import", path },
        { op: "export", path, ids: [1] },
        { op: "import", path },
      ])[2].ids,
      [2],
    );
  }
});

test("an export that fails leaves what was there, and nothing else", (t) => {
  const world = scratch(t, "big.jsonl");
  run(
    [
      { op: "place_part", position: [0, 1, 0] },
      { op: "repeat", id: 1, count: 2000, offset: [2, 0, 0] },
    ],
    world,
  );
  const path = scratch(t, "kept.rbxmx");
  writeFileSync(path, "as before");
  const limited = spawnSync("/bin/sh", [
    "-c",
    'ulimit -f 200; exec "$@"',
    "sh",
    program,
    "export",
    path,
    "--world",
    world,
  ]);
  assert.match(`${limited.stderr}`, /File too large/);
  for (const [words, cause] of [
    [[path, "--world", world, "--ids", "5000"], /No object has the id 5000/],
    [[path, "--world", `${path}.world`], /no such file/],
    [[`${path}.glb`, "--world", world], /from the page/],
    [[`${path}.obj`, "--world", world], /must end in \.rbxm/],
    [[`${path}-folder/x.rbxm`, "--world", world], /No such file or directory/],
    [[world, "--world", world], /a world or a database has its name/],
  ]) {
    const { status, stderr } = trowel(["export", ...words]);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
  assert.deepEqual([readdirSync(dirname(path)), readFileSync(path, "utf8")], [["kept.rbxmx"], "as before"]);
});
