import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, scratch, serve, trowel } from "../support/program.js";

function newGame(t) {
  const folder = scratch(t, "my game");
  assert.equal(trowel(["new", folder]).status, 0);
  return { folder, file: join(folder, "game.toml") };
}

test("the bundled games are sound, starter builds and all", () => {
  for (const game of ["sandbox", "island", "claims", "fort"]) {
    const { status, stdout, stderr } = trowel(["check", game]);
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(stdout, /is sound/);
  }
});

test("new writes a game that plays, and never writes over one", (t) => {
  const { folder, file } = newGame(t);
  assert.deepEqual(run([{ op: "place", piece: "lamp", cell: [0, 0, 0] }], null, folder), [{ ok: true, id: 1 }]);
  writeFileSync(file, "# Mine");
  assert.equal(trowel(["new", folder]).status, 1);
  assert.equal(readFileSync(file, "utf8"), "# Mine");
});

test("check names the file and line of every mistake, and no world is made for such a game", (t) => {
  const { folder, file } = newGame(t);
  writeFileSync(file, '[pieces.wall]\nslott = "wall"\n\nmodel = "wall.glb"\n');
  const { status, stderr } = trowel(["check", folder]);
  const [first, second, total] = stderr.split("\n");
  assert.equal(first, `${file}:2: pieces.wall.slott is not a known key; did you mean "slot"?`);
  assert.ok(second.startsWith(`${file}:4: pieces.wall.model is "wall.glb", which is no file`), second);
  assert.deepEqual([status, total], [1, "2 mistakes."]);
  const world = join(folder, "never.world");
  assert.ok(trowel(["serve", folder, "--world", world]).stderr.includes(first));
  assert.ok(!existsSync(world));
});

test("check warns of what is allowed but is probably a slip", (t) => {
  const { folder, file } = newGame(t);
  appendFileSync(file, '[pieces.gate]\ncost = { wod = 2 }\nview = "swnig"\n');
  const { status, stderr } = trowel(["check", folder]);
  assert.equal(status, 0);
  assert.match(stderr, /gate costs "wod".*\n.*the view "swnig"/);
});

test("check warns of what does not mean what it seems to, with its line, and the game still plays", (t) => {
  const { folder, file } = newGame(t);
  for (const [text, warning] of [
    ["", ":1: the file is empty of settings"],
    ["\uFEFF# Later\r\n", ":1: the file is empty of settings"],
    ["[pieces.rug]\ncollider = []", ":2: pieces.rug.collider is empty, so the piece gets the default, a solid box"],
    ["[pieces.rug]\n\nparts = []", ":3: pieces.rug.parts is empty"],
    ["[rules]\nadd_only_pieces = []", ":2: rules.add_only_pieces is empty, so add-only areas take every piece"],
    ["[parts]\nallowed = false", ":2: parts.allowed is false and there are no pieces"],
    ["[ground]\nspacing = 8", ":2: ground.spacing does nothing"],
  ]) {
    writeFileSync(file, text);
    const { status, stdout, stderr } = trowel(["check", folder]);
    assert.equal(status, 0);
    assert.ok(stderr.startsWith(`trowel: warning: ${file}${warning}`), stderr);
    assert.match(stdout, /^Trowel can be played, with \d pieces? and 1 warning\.\n$/);
    assert.ok(run([{ op: "stats" }], null, folder)[0].ok);
  }
});

test("a model's companions are found by their escaped names, and by names that were left bare", (t) => {
  const { folder, file } = newGame(t);
  writeFileSync(file, '[pieces.crate]\nmodel = "crate.gltf"\n');
  writeFileSync(join(folder, "100% oak+ash [é].png"), "");
  const images = [{ uri: "100%25%20oak+ash%20%5B%C3%A9%5D.png" }, { uri: "100% oak+ash [é].png" }];
  writeFileSync(join(folder, "crate.gltf"), JSON.stringify({ asset: {}, images }));
  assert.equal(trowel(["run", folder]).stderr, "");
});

test("check runs the starter build", (t) => {
  const { folder } = newGame(t);
  writeFileSync(join(folder, "starter.jsonl"), '{"op":"place","piece":"wall","cell":[0,0,0]}\n'.repeat(2));
  assert.match(trowel(["check", folder]).stderr, /starter\.jsonl:2: refused as occupied/);
});

test("a piece that the palette has lost is reported and kept, and is itself again when its name returns", (t) => {
  const { folder, file } = newGame(t);
  const world = join(folder, "kept.world");
  const lamp = { op: "place", piece: "lamp", cell: [0, 0, 0] };
  run([lamp], world, folder);
  writeFileSync(file, 'name = "My game"\n[pieces.crate]\n');
  const { stdout, stderr } = trowel(["run", folder, "--world", world], JSON.stringify({ ...lamp, piece: "crate" }));
  assert.match(stderr, /no piece called "lamp"/);
  assert.equal(JSON.parse(stdout).refusal, "occupied");
  appendFileSync(file, "[pieces.lamp]\n");
  assert.equal(trowel(["run", folder, "--world", world]).stderr, "");
});

test("the server gives out a game's models, and nothing else of its folder or beyond", async (t) => {
  const { folder } = newGame(t);
  const outside = scratch(t, "outside.glb");
  writeFileSync(outside, "glTF");
  writeFileSync(join(folder, "a model.glb"), "glTF");
  symlinkSync(outside, join(folder, "link.glb"));
  const { url } = await serve(t, join(folder, "kept.world"), { game: folder });
  const statusOf = async (path) => (await fetch(`${url}game/${path}`)).status;
  assert.equal(await statusOf("a%20model.glb"), 200);
  writeFileSync(join(folder, "100% oak+ash [é].png"), "");
  assert.equal(await statusOf("100% oak+ash [é].png"), 200);
  for (const path of ["kept.world", "game.toml", "link.glb", encodeURIComponent(outside)]) {
    assert.equal(await statusOf(path), 404, path);
  }
});
