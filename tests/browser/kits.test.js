import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Box3, Vector3 } from "three";
import { launch, Tab } from "../support/browser.js";
import { gameOfKit } from "../support/kits.js";
import { gameWith, run, scratch, serve, shared } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 1100, height: 720 };
const [dungeon, odd] = [shared("kits/dungeon"), shared("kits/odd-gltf")];
const cardsOf = (tab) => tab.page.getByRole("group", { name: "Palette" }).getByRole("button");
const modelsFetchedBy = (tab) =>
  tab.page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".glb")).length);

test("a palette has categories, a search and recent pieces", async (t) => {
  const tables = Array.from(
    { length: 30 },
    (_, index) => `[pieces.p${index}]\nlabel = "Café ${index}"\ncategory = "<${index % 3}>"\n`,
  );
  const server = await serve(t, scratch(t, "a.world"), { game: gameWith(t, { "game.toml": tables.join("") }) });
  const tab = await Tab.open(t, browser, server, { viewport });
  const listed = async () => {
    await tab.settle();
    return (await cardsOf(tab).allInnerTexts()).map((label) => Number(label.slice(5)));
  };
  await tab.page.keyboard.press("b");
  await tab.button("<1>").click();
  assert.deepEqual(await listed(), [1, 4, 7, 10, 13, 16, 19, 22, 25, 28]);
  await tab.page.keyboard.press("2");
  await tab.type("Search the pieces", "9 CAFE");
  assert.deepEqual(await listed(), [9, 19, 29]);
  await tab.type("Search the pieces", "x");
  await tab.shows("No piece has those words");
  await tab.page.reload();
  await tab.shows("Saved");
  await tab.page.keyboard.press("b");
  await tab.button("Recent").click();
  assert.deepEqual(await listed(), [0, 9, 4]);
});

test("a whole kit fetches only the models that show, and uploads their atlas once", {
  skip: dungeon.skip,
}, async (t) => {
  const game = gameOfKit(t, dungeon.path);
  const world = scratch(t, "kit.world");
  run(
    ["table_long", "chest", "barrel_large"].map((piece, x) => ({ op: "place", piece, cell: [x, 0, 0] })),
    world,
    game,
  );
  const tab = await Tab.open(t, browser, await serve(t, world, { game }), { viewport, view: [8, 9, 16, 6, -2, 2] });
  await tab.page.addInitScript(() => {
    const { texStorage2D } = WebGL2RenderingContext.prototype;
    window.atlases = 0;
    WebGL2RenderingContext.prototype.texStorage2D = function (...given) {
      window.atlases += given[3] === 1024 ? 1 : 0;
      return texStorage2D.apply(this, given);
    };
  });
  await tab.page.reload();
  await tab.shows("Saved");
  await tab.page.waitForLoadState("networkidle");
  assert.equal(await modelsFetchedBy(tab), 3);
  await tab.page.keyboard.press("b");
  await cardsOf(tab).nth(15).locator("img").waitFor();
  await tab.keepScreenshot("whole-kit");
  assert.ok((await modelsFetchedBy(tab)) < 40);
  // Once for the world, and once for the canvas that the pictures are taken on.
  await tab.settle();
  assert.equal(await tab.page.evaluate(() => window.atlases), 2);
});

test("a whole kit's palette works by finger", { skip: dungeon.skip }, async (t) => {
  const server = await serve(t, scratch(t, "kit.world"), { game: gameOfKit(t, dungeon.path) });
  const tab = await Tab.open(t, browser, server, { touch: true, viewport: { width: 390, height: 760 } });
  await tab.tool("Pieces").tap();
  await tab.page.getByRole("group", { name: "Categories" }).getByRole("button", { name: "table" }).tap();
  await cardsOf(tab).nth(1).tap();
  await cardsOf(tab).nth(3).locator("img").waitFor();
  await cardsOf(tab).nth(1).and(tab.page.locator("[aria-pressed=true]")).waitFor();
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await tab.keepScreenshot("whole-kit-phone");
});

/** Of each mesh of a binary glTF file, by its node's name. */
function sizesIn(glb) {
  const { nodes, meshes, accessors } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  const sizeOf = (mesh) => {
    const { min, max } = accessors[meshes[mesh].primitives[0].attributes.POSITION];
    return new Box3(new Vector3(...min), new Vector3(...max)).getSize(new Vector3());
  };
  return Object.fromEntries(nodes.map(({ name, mesh }) => [name.toLowerCase(), sizeOf(mesh)]));
}

test("models as other tools save them have the plain one's size and brightness", { skip: odd.skip }, async (t) => {
  const names = ["plain", "morph", "skin", "meshopt", "metal", "instanced"];
  const game = gameOfKit(t, odd.path);
  writeFileSync(join(game, "game.toml"), names.map((name) => `[pieces.${name}]\nmodel = "${name}.glb"\n`).join(""));
  const world = scratch(t, "odd.world");
  run(
    names.map((piece, x) => ({ op: "place", piece, cell: [x, 0, 0] })),
    world,
    game,
  );
  const tab = await Tab.open(t, browser, await serve(t, world, { game }), { viewport, view: [6, 3, 14, 6, 1, 1] });
  await tab.page.waitForLoadState("networkidle");
  await tab.keepScreenshot("odd-models");
  const [plain, ...others] = await Array.fromAsync(names.keys(), (x) =>
    tab.colorAt(tab.pixelOf([2 * x + 1, 0.5, 1.5])),
  );
  for (const color of others) {
    assert.ok(
      color.every((channel, index) => Math.abs(channel - plain[index]) < 45),
      `${color} is unlike ${plain}`,
    );
  }
  await tab.button("Import and export").click();
  const [saved] = await Promise.all([tab.page.waitForEvent("download"), tab.field("Export .glb").click()]);
  const sizes = sizesIn(readFileSync(await saved.path()));
  for (const name of names) {
    const wanted = sizes.plain.clone().multiply(new Vector3(1, name === "instanced" ? 3 : 1, 1));
    assert.ok(sizes[name].distanceTo(wanted) < 0.01, `${name} is ${[...sizes[name]]}, not ${[...wanted]}`);
  }
});

test("the height cut closes a model", { skip: odd.skip }, async (t) => {
  const game = gameOfKit(t, odd.path);
  writeFileSync(join(game, "game.toml"), '[pieces.plain]\nmodel = "plain.glb"\n');
  const world = scratch(t, "cut.world");
  run([{ op: "place", piece: "plain", cell: [0, 0, 0] }], world, game);
  const tab = await Tab.open(t, browser, await serve(t, world, { game }), { viewport, view: [2, 4, 4, 1, 0, 1] });
  await tab.page.waitForLoadState("networkidle");
  await tab.button("Height cut").click();
  await tab.type("Cut height, typed", "0.5");
  await tab.keepScreenshot("cut-model");
  // An open model would show its differently lit inner walls, or the ground.
  const colors = await Array.fromAsync([0.7, 1, 1.3], (x) => tab.colorAt(tab.pixelOf([x, 0.5, 1])));
  assert.ok(colors[0][0] > 3 * colors[0][1]);
  assert.deepEqual(colors, [colors[0], colors[0], colors[0]]);
});
