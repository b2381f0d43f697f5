import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import validator from "gltf-validator";
import { launch, Tab } from "../support/browser.js";
import { root, run, scratch, serve, shared } from "../support/program.js";
import { hut } from "../support/roblox.js";
import { openSandbox, view } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

function fileOf(t, name, content) {
  const path = scratch(t, name);
  writeFileSync(path, content);
  return path;
}

async function download(tab, format) {
  const [saved] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.page.getByLabel(`Export .${format}`, { exact: true }).click(),
  ]);
  return saved.path();
}

/** Its JSON, once Khronos's validator has passed it. */
async function validated(path, name) {
  const bytes = readFileSync(path);
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity <= 1),
    [],
  );
  if (process.env.TROWEL_SCREENSHOTS) {
    cpSync(path, join(process.env.TROWEL_SCREENSHOTS, `${name}.glb`));
  }
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
}

test("a dropped model is a ghost to put down and one undo, and a cut-off one gets a message", async (t) => {
  const { tab, saved } = await openSandbox(t, browser, []);
  await tab.dropFile(fileOf(t, "<b>half.rbxm", hut.subarray(0, hut.length / 2)), [0, 0, 0]);
  await tab.shows("Could not import <b>half.rbxm", "The file is cut off", "0 parts");
  await tab.dropFile(fileOf(t, "hut.rbxm", hut), [8, 0, 0]);
  await tab.shows("Holding 2 parts from hut.rbxm", "2 loose parts anchored", "0 parts");
  await tab.keepScreenshot("dropped-model");
  await tab.click([-3, 0, 4]);
  await tab.shows("2 selected", "Saved");
  assert.equal(await tab.page.getByText("Holding 2 parts").count(), 0);
  await tab.page.keyboard.press("Control+z");
  await tab.shows("0 parts");
  await tab.page.keyboard.press("Control+y");
  await tab.shows("2 parts");
  assert.deepEqual(
    (await saved(2)).map((part) => [part.shape, part.position]),
    [
      ["block", [-3, 2, 4]],
      ["wedge", [-3, 5, 4]],
    ],
  );
});

test("a dropped place says where its parts are, and keeps their coordinates", async (t) => {
  const { tab, saved } = await openSandbox(t, browser, []);
  const model = readFileSync(join(root, "tests", "files", "old-hut.rbxmx"), "utf8");
  const place = model.replace('<Item class="Model">', '<Item class="Workspace"/><Item class="Lighting">');
  await tab.button("Import and export").click();
  await tab.page.locator("input[type=file]").setInputFiles(fileOf(t, "attic.rbxlx", place));
  await tab.button("Take 2 parts from Lighting").click();
  await tab.shows("1 decal and 1 script left out");
  await tab.keepScreenshot("dropped-place");
  await tab.button("Keep its coordinates").click();
  await tab.shows("Imported 2 parts from attic.rbxlx", "2 selected");
  assert.deepEqual(
    (await saved(2)).map(({ position }) => position),
    [
      [1, 2.4, -3],
      [0, 6, 0],
    ],
  );
});

test("the selection, or the world with what is out of sight, is downloaded in each format", async (t) => {
  const shapes = ["block", "ball", "cylinder", "wedge", "corner_wedge", "truss"];
  const { tab } = await openSandbox(t, browser, [
    { position: [0, 1, 0], name: "Säule", color: "#ff0000", material: "glass", transparency: 0.5 },
    ...shapes.map((shape, index) => ({
      shape,
      position: [9000 + 9 * index, 4, 0],
      size: [2, 6, 2],
      rotation: [1, 2, 3, 4],
      material: "brick",
    })),
    { op: "place", piece: "wall", cell: [3, 0, 0] },
    { op: "group", ids: [2, 3] },
  ]);
  await tab.button("Import and export").click();
  await tab.keepScreenshot("export");
  const gltf = await validated(await download(tab, "glb"), "shapes");
  const pillar = gltf.nodes.find(({ name }) => name === "Säule");
  const glass = gltf.materials[gltf.meshes[pillar.mesh].primitives[0].material];
  assert.deepEqual([pillar.translation, glass.name, glass.alphaMode], [[0, 1, 0], "glass #ff0000", "BLEND"]);
  assert.deepEqual(glass.pbrMetallicRoughness.baseColorFactor.slice(0, 3), [1, 0, 0]);
  assert.deepEqual(
    gltf.scenes[0].nodes.map((node) => gltf.nodes[node].name),
    ["Säule", "Group 1", ...shapes.slice(2), "wall"],
  );
  assert.ok(gltf.images.length >= 2);
  assert.match(readFileSync(await download(tab, "jsonl"), "utf8"), /"join".*9045.*"restore_piece"/s);

  await tab.click([0, 2, 0]);
  await tab.shows("1 selected");
  assert.equal((await validated(await download(tab, "glb"), "pillar")).nodes.length, 1);
  for (const format of ["rbxm", "rbxmx", "rbxl", "rbxlx"]) {
    const [{ ids }, { object }] = run([
      { op: "import", path: await download(tab, format) },
      { op: "get", id: 1 },
    ]);
    assert.deepEqual([ids, object.name], [[1], "Säule"]);
  }
  await tab.dropFile(await download(tab, "jsonl"), [0, 0, 8]);
  await tab.button("Put it down by hand").click();
  await tab.page.getByText("Holding 1 part").waitFor();
  await tab.click([4, 0, 8]);
  await tab.shows("8 parts");
});

test("a .glb has the groups' names and nesting, the lights and the signs", async (t) => {
  const { tab } = await openSandbox(t, browser, [
    { name: "Lamp", position: [0, 4, 0], light: { color: "#ff0000", range: 12 } },
    { name: "Spot", position: [4, 4, 0], light: { range: 20, angle: 60, face: "bottom" } },
    { name: "Board", position: [8, 1, 0], sign: { text: "城 <b>" } },
    { op: "group", ids: [1, 2], name: "Lights" },
    { op: "group", ids: [1, 2, 3], name: "Hall", nest: true },
  ]);
  await tab.button("Import and export").click();
  const gltf = await validated(await download(tab, "glb"), "hall");
  const named = (wanted) => gltf.nodes.find(({ name }) => name === wanted);
  const childrenOf = (name) => named(name).children.map((node) => gltf.nodes[node].name);
  assert.deepEqual(childrenOf("Hall"), ["Lights", "Board"]);
  assert.deepEqual(childrenOf("Lights"), ["Lamp", "Spot"]);
  const [point, spot] = gltf.extensions.KHR_lights_punctual.lights;
  assert.deepEqual([point.type, point.color, point.range], ["point", [1, 0, 0], 12]);
  assert.ok(Math.abs(spot.spot.outerConeAngle - Math.PI / 6) < 1e-6);
  assert.equal(gltf.images.length, 1);
});

test("the sandbox's starter build makes a valid .glb", async (t) => {
  const tab = await Tab.open(t, browser, await serve(t, scratch(t, "starter.world")), {
    view: [0, 9, 900, 0, 9, 1000],
  });
  await tab.button("Import and export").click();
  assert.ok((await validated(await download(tab, "glb"), "starter")).nodes.length > 900);
});

const kit = shared("kits/prototype-bits");

test("pieces take their own models and tints into a .glb", { skip: kit.skip }, async (t) => {
  const [game, world] = [scratch(t, "kit"), scratch(t, "kit.world")];
  cpSync(join(root, "tests", "games", "kit"), game, { recursive: true });
  cpSync(kit.path, game, { recursive: true });
  run(
    [{ piece: "wall", variant: "red" }, { piece: "door", turns: 1 }, { piece: "stairs" }].map((piece) => ({
      op: "place",
      cell: [0, 0, 0],
      ...piece,
    })),
    world,
    game,
  );
  const tab = await Tab.open(t, browser, await serve(t, world, { game }), { view });
  await tab.button("Import and export").click();
  const gltf = await validated(await download(tab, "glb"), "kit");
  assert.deepEqual(
    gltf.nodes.map(({ name }) => name),
    ["wall", "door", "stairs"],
  );
  const [red, green] = gltf.materials[0].pbrMetallicRoughness.baseColorFactor;
  assert.ok(red > 2 * green && gltf.images.length > 0);
});
