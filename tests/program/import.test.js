import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { partCount, root, run, scratch, shared, trowel } from "../support/program.js";
import { hut } from "../support/roblox.js";

const xmlHut = readFileSync(join(root, "tests", "files", "old-hut.rbxmx"));
const attic = `<roblox version="4"><Item class="Workspace"/><Item class="Lighting"><Item class="Part"/></Item></roblox>`;

function fileOf(t, content, name = "my hüt.RBXM") {
  const path = scratch(t, name);
  writeFileSync(path, content);
  return path;
}

function importInto(t, world, content, ...words) {
  return trowel(["import", fileOf(t, content), "--world", world, ...words]);
}

test("each import adds to the world, goes by content, and ends with an account", (t) => {
  const world = scratch(t, "huts.world");
  assert.equal(importInto(t, world, hut).stdout, "Imported 2 parts.\n");
  const { stderr } = importInto(t, world, xmlHut);
  assert.equal(
    stderr,
    "trowel: 1 loose part anchored\ntrowel: 2 parts made smooth, without studs or inlets\ntrowel: 1 decal and 1 script left out\n",
  );
  assert.equal(importInto(t, world, '{"op":"place_part","position":[0,1,0]}').stdout, "Imported 1 part.\n");
  assert.equal(partCount(world), 5);
  assert.ok(!readFileSync(world, "latin1").includes("print("));
});

test("a bad file gets a message that names the cause, and no world is made", (t) => {
  const world = scratch(t, "never.world");
  for (const [content, cause] of [
    [hut.subarray(0, 100), /cut off/],
    [xmlHut.subarray(0, 500), /cut off/],
    ["a shopping list", /not a Roblox file/],
    ["", /empty/],
    [Buffer.from(`\uFEFF${xmlHut}`, "utf16le"), /UTF-16/],
    [Buffer.from('{"op":"stats"}', "utf16le"), /UTF-16/],
    [Buffer.from('{"op":"join","player":"Zoë"}', "latin1"), /line 1: .*Windows-1252/],
    ['{"op":"place_part","position":[0,1,0]}\n{"op":"place_part"}', /line 2: the field "position" is missing/],
    ['{"op":"export","path":"other.jsonl"}', /Only trowel run/],
  ]) {
    const { status, stderr } = importInto(t, world, content);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.ok(!existsSync(world));
  }
});

test("a place whose Workspace is empty says where its parts are, and how to take them", (t) => {
  const world = scratch(t, "attic.world");
  assert.match(importInto(t, world, attic).stderr, /under Lighting, add --from Lighting/);
  assert.equal(importInto(t, world, attic, "--from", "Lighting").stdout, "Imported 1 part.\n");
  const path = fileOf(t, attic);
  const [none, all] = run([
    { op: "import", path },
    { op: "import", path, from: "all" },
  ]);
  assert.deepEqual([none.ids, all.ids], [[], [1]]);
  assert.match(none.warnings.at(-1), /give "from":"Lighting"/);
});

test("a player's import is judged, and is one undo", (t) => {
  const path = fileOf(t, xmlHut);
  const answers = run(
    [
      { op: "join", player: "ann" },
      { op: "join", player: "vic", role: "visitor" },
      { op: "import", path, as: "vic" },
      { op: "import", path, as: "ann" },
      { op: "undo", as: "ann" },
      { op: "stats" },
    ],
    scratch(t, "judged.world"),
  );
  assert.deepEqual([answers[2].refusal, answers[3].ids, answers[5].parts], ["not-allowed", [1, 2], 0]);
});

test("a file that is no world is left as it is", (t) => {
  const world = fileOf(t, "Dear builder", "letter.txt");
  const { status, stderr } = importInto(t, world, hut);
  assert.equal(status, 1);
  assert.match(stderr, /letter\.txt/);
  assert.equal(readFileSync(world, "utf8"), "Dear builder");
});

test("info describes a Roblox file, or a world of an earlier format, and changes nothing", (t) => {
  const { stdout } = trowel(["info", fileOf(t, xmlHut)]);
  assert.match(stdout, /an XML Roblox model of 6 instances\.\n +Parts +2, of which 1 loose\n.*1 cylinder and 1 wedge/);
  assert.match(trowel(["info", fileOf(t, attic)]).stdout, /--from Lighting/);
  const saved = readFileSync(join(root, "tests", "worlds", "format-3.world"));
  const world = fileOf(t, saved, "old.world");
  assert.match(trowel(["info", world]).stdout, /a Trowel world of \d+ objects.*Blueprints +1/s);
  assert.deepEqual([readFileSync(world), existsSync(`${world}-wal`)], [saved, false]);
  assert.match(trowel(["info", fileOf(t, saved.subarray(0, 9000))]).stderr, /damaged/);
  assert.match(trowel(["info", scratch(t, "missing")]).stderr, /No such file/);
});

const castle = shared("roblox/builds/eagles-castle.rbxl");

test("a real castle arrives whole", { skip: castle.skip }, (t) => {
  const world = scratch(t, "castle.world");
  assert.equal(trowel(["import", castle.path, "--world", world]).status, 0);
  assert.equal(partCount(world), 7820);
});

test("a game file is read as Windows saves it, or its encoding is named", (t) => {
  const check = (content) => trowel(["check", dirname(fileOf(t, content, "Game.TOML"))]);
  assert.equal(check('\uFEFFname = "Château"\r\n[grid]\r\ncell_size = 2\r\n').status, 0);
  const { stdout, stderr } = check(Buffer.from('\nname = "Château"', "latin1"));
  assert.match(stdout + stderr, /Game\.TOML:2: .*Windows-1252/);
});
