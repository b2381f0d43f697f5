import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dracoCube, ktx2Cube } from "../support/compressed-models.js";
import { madeByKit } from "../support/kits.js";
import { folderWith, glbOf, nodeOf, smallKit, smallKitFolder } from "../support/models.js";
import { gameWith, run, scratch, shared, trowel } from "../support/program.js";

const [dungeon, prototype, odd] = ["dungeon", "prototype-bits", "odd-gltf"].map((name) => shared(`kits/${name}`));

const tableOf = (text, name) => text.split("\n\n").find((table) => table.startsWith(`[pieces.${name}]`)) ?? "";
const valueIn = (table, key) => JSON.parse(table.match(new RegExp(`^${key} = (.*)`, "m"))?.[1] ?? "null");
const down = (x, z, from = 900) => ({ origin: [x, from, z], direction: [0, -1, 0] });

function assertNear(actual, wanted, tolerance, subject) {
  assert.ok(Math.abs(actual - wanted) <= tolerance, `${subject} is ${actual}, not ${wanted}`);
}

function assertSound(game) {
  const { status, stdout, stderr } = trowel(["check", game]);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /is sound/);
}

/** A character walks up the stair, from the ground onto a floor of the level above. */
function assertClimbable({ game, text }, stair, floor) {
  const [cell, level] = [valueIn(text, "cell_size"), valueIn(text, "level_height")];
  const [width, length] = valueIn(tableOf(text, stair), "footprint") ?? [1, 1];
  const x = (cell * width) / 2 - (width > 1 ? cell / 8 : 0);
  const answers = run(
    [
      { op: "place", piece: stair, cell: [width - 1, 0, length - 1], turns: 2 },
      ...[0, 1, 2, 3, 4, 5].map((step) => ({ op: "place", piece: floor, cell: [0, 1, length + step] })),
      { op: "join", player: "ann", position: [x, 0, -cell / 2] },
      { op: "walk", as: "ann", direction: [0, 0, 1], ticks: 200 },
      { op: "path", from: [x, 0, -cell / 2], to: [cell / 2, 1.1 * level, (length + 1) * cell] },
    ],
    null,
    game,
  );
  const [{ position }, { points }] = answers.slice(-2);
  assert.ok(position[1] >= level && position[2] > length * cell, `${stair} stops a walker at ${position}`);
  assert.ok(points, `no path goes up ${stair}`);
}

/** How far a character gets through a wall on the plane x = 0, in cells. */
function walkedThrough({ game, text }, wall, ...first) {
  const cell = valueIn(text, "cell_size");
  const walking = [
    { op: "join", player: "ann", position: [-cell, 0, cell / 2] },
    { op: "walk", as: "ann", direction: [1, 0, 0], ticks: 120 },
  ];
  return (
    run([{ op: "place", piece: wall, cell: [0, 0, 0] }, ...first, ...walking], null, game).at(-1).position[0] / cell
  );
}

/** Where a ray from above meets a free piece at the origin, and the size of that piece. */
function measured(game, piece) {
  const placing = { op: "place", piece, position: [0, 0, 0] };
  const [, { hit }, { low, high }] = run(
    [placing, { op: "cast_ray", ...down(0.01, 0.01) }, { op: "bounds", id: 1 }],
    null,
    game,
  );
  return { top: hit.point[1], size: high.map((end, axis) => end - low[axis]) };
}

for (const [scale, unit] of [
  [1, 1],
  [0.25, 0.25],
  [10, 10],
  [100, 1],
]) {
  test(`a kit at ${scale} times the size, whose names say nothing, becomes a game`, (t) => {
    const made = madeByKit(t, smallKitFolder(t, { scale, nameOf: (_, index) => `Mesh${index}.v2` }));
    assertSound(made.game);
    const tables = Object.keys(smallKit).map((_, index) => tableOf(made.text, `mesh${index}`));
    assert.deepEqual([valueIn(made.text, "cell_size"), valueIn(made.text, "level_height")], [3 * unit, 2.5 * unit]);
    assert.deepEqual(
      tables.map((table) => valueIn(table, "rests_on")?.[0] ?? `${valueIn(table, "slot")} slot`),
      ["floor slot", "wall slot", "wall slot", "inside slot", "floor", "floor", "wall"],
    );
    assertClimbable(made, "mesh3", "mesh0");
    assert.ok(walkedThrough(made, "mesh2") < 0);
    assert.ok(walkedThrough(made, "mesh2", { op: "use", id: 1 }) > 0.5);
    assert.equal(valueIn(tables[2], "swinging_node"), "Panel 1");
    assertNear(measured(made.game, "mesh4").top, 0.78 * unit, 0.002 * unit, "the table's top");
    assertNear(measured(made.game, "mesh5").size[0], 0.06 * unit, 0.002 * unit, "the coin's width");
  });
}

test("the dungeon kit becomes a game as it is", { skip: dungeon.skip }, (t) => {
  const made = madeByKit(t, dungeon.path);
  assertSound(made.game);
  assert.match(made.stderr, /#{24}\] 203 of 203/);
  assert.match(made.stdout, /^Unsure of .*torch/m);
  const tables = made.text.split("\n\n").filter((table) => table.startsWith("[pieces."));
  assert.equal(tables.length, 203);
  assert.ok(tables.every((table) => table.match(/size = /g).length <= 32));
  for (const table of tables.filter((each) => each.includes('"Stairs"'))) {
    assertClimbable(made, table.match(/pieces\.(\w+)/)[1], "floor_tile_large");
  }
  assert.ok(walkedThrough(made, "wall_doorway") < 0);
  assert.ok(walkedThrough(made, "wall_doorway", { op: "use", id: 1 }) > 0.5);
  assert.ok(walkedThrough(made, "wall_open_scaffold") > 0.5);
  for (const table of ["table_long", "table_medium", "table_small", "table_medium_tablecloth"]) {
    assertNear(measured(made.game, table).top, 1, 0.02, `the top of ${table}`);
  }
  assertNear(measured(made.game, "coin").size[0], 0.36, 0.02, "the coin's width");
});

test("each free piece of the dungeon kit may be put where it is aimed", { skip: dungeon.skip }, (t) => {
  const { game, text } = madeByKit(t, dungeon.path);
  const room = [
    { op: "place", piece: "floor_tile_large", cell: [0, 0, 0] },
    { op: "place", piece: "wall", cell: [5, 0, 0] },
  ];
  const free = text.split("\n\n").filter((table) => valueIn(table, "slot") === "free");
  const aims = free.flatMap((table) =>
    [1.4, 2, 2.3].map((along) => ({
      op: "aim_piece",
      piece: table.match(/pieces\.(\w+)/)[1],
      ...(valueIn(table, "rests_on")[0] === "wall"
        ? { origin: [25, along, along], direction: [-1, 0, 0] }
        : down(along, along)),
    })),
  );
  const placings = run([...room, ...aims], null, game)
    .slice(room.length)
    .map(({ position, rotation }, index) => ({ op: "place", piece: aims[index].piece, position, rotation, dry: true }));
  const answers = run([...room, ...placings], null, game).slice(room.length);
  assert.deepEqual(
    placings.filter((_, index) => !answers[index].ok),
    [],
  );
});

test("the prototype kit becomes a game as it is", { skip: prototype.skip }, (t) => {
  const made = madeByKit(t, prototype.path);
  assertSound(made.game);
  assertClimbable(made, "primitive_stairs", "primitive_floor");
  assertClimbable(made, "primitive_slope", "primitive_floor");
  assert.ok(walkedThrough(made, "primitive_doorway") > 0.5);
  assert.ok(walkedThrough(made, "primitive_window") < 0);
});

test("a second run keeps every edit, and adds only what is new", (t) => {
  const folder = smallKitFolder(t);
  const { game, text } = madeByKit(t, folder);
  const edited = `\uFEFF${text}# The end`
    .replace(tableOf(text, "coin"), "")
    .replace("[pieces.wall]", "[pieces.brick] # mine\ncost = { gold = 1 }")
    .replaceAll("\n", "\r\n");
  writeFileSync(join(game, "game.toml"), edited);
  assert.equal(madeByKit(t, folder, game).text, edited);
  writeFileSync(join(folder, "Brick.glb"), glbOf(smallKit.coin));
  const { text: later, stdout } = madeByKit(t, folder, game);
  assert.ok(later.startsWith(edited));
  assert.deepEqual(later.slice(edited.length).match(/^\[.*/gm), ["[pieces.brick_2]"]);
  assert.doesNotMatch(later, /[^\r]\n/);
  assert.match(stdout, /Added 1 piece /);
});

test("a model is added once, wherever its folder is and whatever becomes of that", (t) => {
  const coin = glbOf(smallKit.coin);
  const home = folderWith(t, { "art/sub/coin.glb": coin, "own/coin.glb": coin });
  const piecesAfter = (models, game) => madeByKit(t, join(home, models), join(home, game)).text.match(/^model = .*/gm);
  const once = ['model = "models/art/sub/coin.glb"'];
  for (const models of ["art", "art/", "art/sub", "art/sub/coin.glb", "game/models"]) {
    assert.deepEqual(piecesAfter(models, "game"), once, models);
  }
  renameSync(join(home, "art"), join(home, "renamed"));
  assert.deepEqual(piecesAfter("renamed", "game"), once);
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(piecesAfter("own", "own"), ['model = "coin.glb"']);
    assert.deepEqual(piecesAfter("renamed", "renamed/game"), ['model = "models/renamed/sub/coin.glb"']);
  }
});

test("two kits whose folders have one name are kept apart", (t) => {
  const [coin, table] = [glbOf(smallKit.coin), glbOf(smallKit.table_long)];
  const home = folderWith(t, { "first/gltf/item.glb": coin, "second/gltf/item.glb": table });
  const game = join(home, "game");
  mkdirSync(game);
  for (const kit of ["first", "second", "first", "second"]) {
    madeByKit(t, join(home, kit, "gltf"), game);
  }
  assert.deepEqual(readFileSync(join(game, "models/gltf/item.glb")), coin);
  assert.deepEqual(readFileSync(join(game, "models/gltf_2/item.glb")), table);
  assert.equal(existsSync(join(game, "models/gltf_3")), false);
});

test("props take the unit of the game that they are added to, if it suits them", (t) => {
  const { game } = madeByKit(t, smallKitFolder(t, { scale: 100 }));
  madeByKit(t, folderWith(t, { "large.glb": glbOf(smallKit.table_long, { scale: 100 }) }), game);
  const { text } = madeByKit(t, folderWith(t, { "small.glb": glbOf(smallKit.table_long) }), game);
  const scales = ["large", "small"].map((name) => valueIn(tableOf(text, name), "model_scale"));
  assert.deepEqual(scales, [0.01, null]);
});

test("thin floors stay in sight, and narrow stairs and lamps are known", (t) => {
  const steps = Array.from({ length: 10 }, (_, step) => [0.3 * step, 0, 0, 0.3 * step + 0.3, 0.25 * step + 0.25, 0.8]);
  const folder = folderWith(t, {
    "wall.glb": glbOf(smallKit.wall),
    "floor_deep.glb": glbOf([nodeOf("a", [0, 0, 0, 3, 0.4, 3])]),
    "floor_thin.glb": glbOf([nodeOf("a", [0, 0, 0, 3, 0.1, 3])]),
    "StairsNarrow.glb": glbOf([nodeOf("a", ...steps)]),
    "lamp-wall.glb": glbOf([nodeOf("a", [0, 0, 0, 0.2, 0.4, 0.2])]),
    "sm_1.glb": glbOf([nodeOf("a", [-0.2, -0.6, -0.2, 0.2, 0, 0.2])]),
  });
  const { text } = madeByKit(t, folder);
  const value = (name, key) => valueIn(tableOf(text, name), key);
  assert.deepEqual([value("floor_deep", "model_offset")[1], value("floor_thin", "model_offset")[1]], [-0.275, 0]);
  assert.deepEqual([value("stairsnarrow", "category"), value("stairsnarrow", "label")], ["Stairs", "Stairs narrow"]);
  assert.deepEqual([value("lamp-wall", "rests_on")[0], value("sm_1", "rests_on")[0]], ["wall", "ceiling"]);
});

test("a kit that is added to a game is scaled to its cells, and a game with mistakes is left alone", (t) => {
  const game = gameWith(t, { "game.toml": "[grid]\ncell_size = 6\nlevel_height = 5\n" });
  const { text } = madeByKit(t, smallKitFolder(t), game);
  assert.deepEqual(
    [valueIn(tableOf(text, "wall"), "slot"), valueIn(tableOf(text, "coin"), "model_scale")],
    ["wall", 2],
  );
  assertSound(game);
  const broken = gameWith(t, { "game.toml": "[grid]\ncell = 6\n" });
  const { status, stderr } = trowel(["kit", smallKitFolder(t), "--game", broken]);
  assert.deepEqual([status, existsSync(join(broken, "models"))], [1, false]);
  assert.match(stderr, /game.toml:2: .*cell/);
});

test("names stay text, broken and hidden files are left out, and compressed ones are read", (t) => {
  const coin = glbOf(smallKit.coin);
  const folder = folderWith(t, {
    'Crème "BRÛLÉE" #1.GLB': coin,
    "deep/er/cut.glb": coin.subarray(0, -9),
    "._crate.glb": "resource fork",
    "pointer.glb": "version https://git-lfs.github.com/spec/v1",
    "draco.glb": dracoCube(t),
    ...ktx2Cube,
  });
  const { game, stderr } = madeByKit(t, folder);
  assertSound(game);
  assert.deepEqual(stderr.match(/\S+ was left out: it is [^;]*/g), [
    "cut.glb was left out: it is cut off",
    "pointer.glb was left out: it is only a Git LFS pointer",
  ]);
  assertNear(measured(game, 'crème "brûlée" #1').top, 0.01, 0.001, "the coin's top");
  assertNear(measured(game, "draco").top, 1, 0.001, "the top of the Draco cube");
  assertNear(measured(game, "ktx2").top, 1, 0.001, "the top of the KTX2 cube");
  for (const models of ["deep", "none"]) {
    const target = scratch(t, "empty");
    assert.deepEqual([trowel(["kit", join(folder, models), "--game", target]).status, existsSync(target)], [1, false]);
  }
});

test("check reads each model in full", (t) => {
  const cube = [nodeOf("cube", [-1, 0, -1, 1, 2, 1])];
  const models = {
    cut: glbOf(cube).subarray(0, -9),
    bare: glbOf(cube, { images: [{ uri: "lost%20atlas.png" }] }),
    strange: glbOf(cube, { extensionsUsed: ["ACME_x"], extensionsRequired: ["ACME_x"] }),
    dull: glbOf(cube, { extensionsUsed: ["ACME_y"] }),
    coin: glbOf(smallKit.coin),
  };
  const checked = (name, more = "") => {
    const { status, stderr } = trowel([
      "check",
      gameWith(t, { "a.glb": models[name], "game.toml": `[pieces.a]\nmodel = "a.glb"\n${more}` }),
    ]);
    return `${status} ${stderr.match(/pieces\.a (.*)/)?.[1]}`;
  };
  assert.match(checked("cut"), /^1 is cut off/);
  assert.equal(checked("bare"), '1 needs the texture "lost atlas.png", which is missing');
  assert.match(checked("strange"), /^1 needs the extension ACME_x/);
  assert.match(checked("dull"), /^0 uses the extension ACME_y/);
  assert.match(checked("dull", 'swings = true\nswinging_node = "leaf"'), /^1 has no node called "leaf"/);
  assert.match(checked("coin"), /^0 is 0.06 x 0.01 x 0.06 .* its collider is 2 x 2 x 2/);
});

test("info gives models as other tools save them the plain one's size", { skip: odd.skip }, () => {
  const info = (name) => trowel(["info", join(odd.path, `${name}.glb`)]);
  for (const name of ["plain", "morph", "skin", "meshopt", "metal", "instanced"]) {
    assert.match(info(name).stdout, name === "instanced" ? /Extent +1 x 3 x 1,/ : /Extent +1 x 1 x 1,/);
  }
  assert.match(info("missing-texture").stdout, /Fault +It needs the texture/);
  assert.match(info("cut").stderr, /cut off/);
});

test("a model with any byte of its description changed is read or refused, and never crashes", (t) => {
  const whole = glbOf(smallKit.wall_doorway);
  const text = whole.subarray(0, 20 + whole.readUInt32LE(12)).toString("latin1");
  const files = [...text.matchAll(/\d/g)].flatMap(({ index }) =>
    ["-", "0", "9"].map((letter) => {
      const changed = Buffer.from(whole);
      changed.write(letter, index);
      return [`m${index}_${letter.charCodeAt(0)}.glb`, changed];
    }),
  );
  const { game, stderr } = madeByKit(t, folderWith(t, Object.fromEntries(files)));
  assert.ok(stderr.match(/was left out/g).length > 50);
  assert.ok(readFileSync(join(game, "game.toml"), "utf8").includes("[pieces."));
});
