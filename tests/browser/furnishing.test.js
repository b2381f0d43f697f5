import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { dracoCube, ktx2Cube } from "../support/compressed-models.js";
import { madeByKit } from "../support/kits.js";
import { folderWith } from "../support/models.js";
import { objectsIn, root, run, scratch, serve, shared } from "../support/program.js";
import { Tutorial } from "../support/tutorial.js";

const browser = await launch();
after(() => browser.close());

const dungeon = shared("kits/dungeon");
const furnished = join(root, "tests", "worlds", "furnished");

async function choose(tab, label, turns = 0) {
  await tab.field("Search the pieces").fill(label);
  await tab.page
    .getByRole("group", { name: "Palette" })
    .getByRole("button", { name: new RegExp(`^${label}\\W*\\d*\\W*(gold)?$`, "i") })
    .first()
    .click();
  for (let turn = 0; turn < turns; ++turn) {
    await tab.page.keyboard.press("r");
  }
}

async function put(tab, label, points, turns = 0) {
  await choose(tab, label, turns);
  for (const point of points) {
    await tab.click(point);
  }
}

async function buildShell(tab) {
  const lay = (from, to) => tab.drag(tab.pixelOf(from), tab.pixelOf(to));
  await choose(tab, "Floor tile large");
  await lay([2, 0, 2], [10, 0, 6]);
  await choose(tab, "Wall");
  await lay([1.5, 0.15, 0.3], [11, 0.15, 0.3]);
  await tab.click([0.4, 0.15, 2.4]);
  await put(tab, "Wall doorway", [[0.4, 0.15, 6]]);
}

async function furnish(tab) {
  await put(tab, "Barrel large", [[1.7, 0.15, 1.7]]);
  await put(tab, "Banner red", [[3.6, 2.1, 0.25]]);
  await put(tab, "Torch mounted", [
    [2.2, 3.1, 0.25],
    [0.25, 2.6, 3.5],
  ]);
  await put(tab, "Table long", [[4, 0.15, 5]], 6);
  await put(tab, "Plate food a", [[2.9, 1.15, 5.2]]);
  await put(tab, "Candle triple", [[4, 1.15, 4.7]]);
  await put(tab, "Bottle a green", [[5.2, 1.15, 4.6]]);
  await put(
    tab,
    "Chair",
    [
      [3.2, 0.15, 6.7],
      [4.8, 0.15, 6.7],
    ],
    18,
  );
}

async function buildUpperStorey(tab) {
  await put(tab, "Floor wood large", [
    [10, 3.6, 0.5],
    [6.5, 3.6, 0.5],
  ]);
  await put(tab, "Wall window open", [[10, 4.15, 0.8]]);
  await put(tab, "Wall", [[6, 4.15, 0.8]]);
  await put(tab, "Banner shield blue", [[6, 6.1, 0.25]]);
  await put(tab, "Chest gold", [[7, 4.15, 2.6]], 1);
  await put(tab, "Stairs", [[10, 0.15, 6]]);
}

test("the tutorial's dungeon is furnished by mouse, walked through, and given its rule", {
  skip: dungeon.skip,
}, async (t) => {
  const tutorial = new Tutorial(t, dungeon.path);
  tutorial.runNext();
  const server = await tutorial.serveNext();
  const tab = await Tab.open(t, browser, server, {
    viewport: { width: 1280, height: 1000 },
    view: [9, 12, 23, 6, -0.5, 3],
  });
  await tab.page.keyboard.press("b");
  await buildShell(tab);
  await furnish(tab);
  await buildUpperStorey(tab);
  await tab.shows("28 pieces", "Saved");
  await tab.page.keyboard.press("Escape");
  await tab.pointAt([0.2, 1.5, 6]);
  await tab.page.keyboard.press("u");
  await tab.page.locator(".door-prompt", { hasText: "Shut" }).waitFor();
  await tab.page.mouse.move(1200, 300);
  await tab.keepScreenshot("tutorial-room");
  const overTable = tab.pixelOf([4.6, 1.15, 5.6]);
  const [red] = await tab.colorAt(overTable);
  await tab.page.keyboard.press("`");
  assert.ok((await tab.colorAt(overTable))[0] < red - 10);
  await tab.keepScreenshot("tutorial-colliders");
  await tab.page.keyboard.press("`");

  tutorial.addPricesAndRule();
  await tab.page.locator("header").getByText("100").waitFor();
  await tab.page.keyboard.press("b");
  await choose(tab, "Torch mounted");
  await tab.pointAt([1.3, 2.9, 0.25]);
  await tab.shows("Torches must be two metres apart");
  await tab.keepScreenshot("tutorial-rule");
  await server.stop("SIGKILL");

  const pieces = objectsIn(tutorial.world, 28, tutorial.game);
  const supportOf = (name) => pieces[pieces.find(({ piece }) => piece === name).on - 1].piece;
  assert.deepEqual(["plate_food_a", "chair", "torch_mounted", "banner_red", "chest_gold"].map(supportOf), [
    "table_long",
    "floor_tile_large",
    "wall",
    "wall",
    "floor_wood_large",
  ]);
  const walk = (direction, ticks) => ({ op: "walk", as: "Ada", direction, ticks });
  const walked = run(
    [
      { op: "join", player: "Ada", position: [-3, 0, 6] },
      ...[walk([1, 0, 0], 40), walk([0, 0, 1], 30), walk([1, 0, 0], 90), walk([0, 0, -1], 120)],
    ],
    tutorial.world,
    tutorial.game,
  );
  const [x, y, z] = walked.at(-1).position;
  assert.ok(x > 8 && y > 4 && z < 4, JSON.stringify(walked));
});

test("a double click puts down one candle, and a finger moves the table with it", async (t) => {
  const world = scratch(t, "a.world");
  run([{ op: "place", piece: "table", position: [0, 0, 0] }], world, furnished);
  const server = await serve(t, world, { game: furnished });
  const view = [0, 6, 7, 0, 0, 0.5];
  const desk = await Tab.open(t, browser, server, { view });
  await desk.page.keyboard.press("b");
  await desk.page.keyboard.press("2");
  await desk.doubleClick([0.5, 1, 0]);
  await desk.shows("2 pieces", "Saved");

  const phone = await Tab.open(t, browser, server, { view, touch: true, viewport: { width: 390, height: 780 } });
  await phone.tool("Carry").tap();
  await phone.tap([-0.5, 1, 0]);
  await phone.button("Pick up").tap();
  await phone.tap([0, 0, -2]);
  await phone.button("Rotate").tap();
  await phone.keepScreenshot("free-piece-phone");
  assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await phone.button("Place").tap();
  await phone.shows("Saved");
  await server.stop("SIGKILL");
  const [table, candle, third] = objectsIn(world, 3, furnished);
  assert.deepEqual(
    [Math.round(table.position[2]), table.rotation[1].toFixed(3), candle.on, third],
    [-2, "0.131", 1, undefined],
  );
});

test("models that are compressed with Draco and KTX2 are drawn, and exported", async (t) => {
  const { game } = madeByKit(t, folderWith(t, { "draco.glb": dracoCube(t), ...ktx2Cube }));
  const world = scratch(t, "a.world");
  run(
    ["draco", "ktx2"].map((piece, index) => ({ op: "place", piece, position: [2 * index, 0, 0] })),
    world,
    game,
  );
  const tab = await Tab.open(t, browser, await serve(t, world, { game }), { view: [1, 4, 5, 1, 0.5, 0] });
  const isDrawn = async () => {
    const [green, magenta] = [await tab.colorAt(tab.pixelOf([0, 1, 0])), await tab.colorAt(tab.pixelOf([2, 1, 0]))];
    return green[1] > 3 * green[0] && magenta[0] > 3 * magenta[1] && magenta[2] > 3 * magenta[1];
  };
  for (let tries = 0; !(await isDrawn()); ++tries) {
    assert.ok(tries < 100, "the cubes do not have their colours");
    await tab.page.waitForTimeout(300);
  }
  await tab.button("Import and export").click();
  await Promise.all([tab.page.waitForEvent("download"), tab.field("Export .glb").click()]);
});
