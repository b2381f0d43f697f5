import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { run } from "../support/program.js";
import { openSandbox, view } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

const sandbox = (t, parts) => openSandbox(t, browser, parts, { viewport: { width: 900, height: 620 } });
const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

function assertTurned(part, rotation) {
  assert.ok(
    part.rotation.every((component, index) => Math.abs(component - rotation[index]) < 1e-8),
    `${part.rotation}`,
  );
}

/** Moves a handle's tip across the screen as far as is between two points of the world. */
async function pull(tab, name, from, to) {
  const [x, y] = (await tab.handle(name)).at(-1);
  const [[fromX, fromY], [toX, toY]] = [tab.pixelOf(from), tab.pixelOf(to)];
  await tab.drag([x, y], [x + toX - fromX, y + toY - fromY]);
}

test("the move tool has arrows, typed amounts, nudges, and stops at contact", async (t) => {
  const { tab, saved } = await sandbox(t, [{ position: [-8, 1, 0] }, { position: [6.3, 2, 0], size: [2, 4, 12] }]);
  await tab.tool("Move").click();
  await tab.click([-8, 2, 0]);
  await pull(tab, "+X", [0, 1, 0], [3.1, 1, 0]);
  await tab.keepScreenshot("move");
  await tab.type("Move by Z", -1.25);
  await tab.page.keyboard.press("PageUp");
  await tab.page.keyboard.press("ArrowDown");
  await tab.page.keyboard.press("Control+d");
  await tab.field("Stop at contact").click();
  await pull(tab, "+X", [0, 1, 0], [13, 1, 0]);
  const [first, , copy] = await saved(3);
  assert.deepEqual(
    [first.position, copy.position],
    [
      [-5, 1.5, -0.75],
      [4.3, 1.5, -0.75],
    ],
  );
});

test("a ring turns in steps, and knobs then resize along the part's own axes", async (t) => {
  const { tab, saved } = await sandbox(t, [{ position: [0, 1, 0], size: [2, 2, 4] }]);
  await tab.click([0, 2, 0]);
  await tab.page.keyboard.press("h");
  const ring = await tab.handle("+Y");
  await tab.page.mouse.move(...ring[10]);
  await tab.page.mouse.down();
  await tab.page.mouse.move(...ring[25], { steps: 3 });
  await tab.shows("+90°");
  await tab.keepScreenshot("turn");
  await tab.page.mouse.up();
  await tab.page.keyboard.press("j");
  await tab.keepScreenshot("resize");
  await pull(tab, "+Z", [0, 1, 0], [3, 1, 0]);
  await tab.type("Grow by Y", 1);
  const [part] = await saved(1);
  assertTurned(part, quarterTurn);
  assert.deepEqual(
    [part.position, part.size],
    [
      [1.5, 1.5, 0],
      [2, 3, 7],
    ],
  );
});

test("a click in the middle of the ghost's turn places it at exactly a quarter turn", async (t) => {
  const { tab, saved } = await sandbox(t, []);
  await tab.page.keyboard.press("4");
  await tab.pointAt([0, 0, 0]);
  await tab.settle();
  const now = Date.now();
  await tab.page.clock.install({ time: now });
  await tab.page.clock.pauseAt(now + 60_000);
  await tab.page.keyboard.press("r");
  await tab.page.clock.runFor(30);
  const draws = await tab.page.evaluate(() => window.meter.draws);
  await tab.page.clock.runFor(17);
  assert.ok((await tab.page.evaluate(() => window.meter.draws)) > draws, "it is still turning");
  await tab.page.mouse.down();
  await tab.page.mouse.up();
  await tab.page.clock.resume();
  await tab.shows("1 part");
  assertTurned((await saved(1))[0], quarterTurn);
});

test("R and T turn and tilt a group as it is dragged, and one undo puts it back", async (t) => {
  const { tab, saved } = await sandbox(t, [{ position: [-8, 1, 0] }, { position: [-4, 1, 0] }]);
  const dragAndPress = async (key) => {
    await tab.pointAt([-8, 2, 0]);
    await tab.page.mouse.down();
    await tab.pointAt([2, 0, 2], 2);
    await tab.page.keyboard.press(key);
    await tab.page.mouse.up();
  };
  for (const key of ["Control+a", "Control+g", "Escape"]) {
    await tab.page.keyboard.press(key);
  }
  await dragAndPress("t");
  await tab.shows("a group of 2 parts");
  await tab.page.keyboard.press("Control+z");
  await tab.shows("Saved");
  await dragAndPress("r");
  for (const key of ["Control+z", "Control+y"]) {
    await tab.page.keyboard.press(key);
  }
  const parts = await saved(2);
  assert.deepEqual(
    parts.map((part) => part.position),
    [
      [2, 1, 2],
      [2, 1, -2],
    ],
  );
  assertTurned(parts[1], quarterTurn);
});

test("the pipette takes a look, and a stroke of paint gives it", async (t) => {
  const sample = { position: [0, 1, 6], material: "brick", color: "#aa3311", reflectance: 0.25 };
  const { tab, saved } = await sandbox(t, [sample, ...[-6, 0, 6].map((x) => ({ position: [x, 1, 0] }))]);
  await tab.tool("Paint").click();
  await tab.tool("Pipette").click();
  await tab.click([0, 2, 6]);
  await tab.drag(tab.pixelOf([-9, 2, 0]), tab.pixelOf([3, 2, 0]));
  const looks = (await saved(4)).map(({ material, color, reflectance }) => `${material} ${color} ${reflectance}`);
  assert.deepEqual(looks, [...Array(3).fill("brick #aa3311 0.25"), "smooth_plastic #a3a2a5 0"]);
});

test("parts and pieces are pasted, mirrored and repeated together, and a paste is red where refused", async (t) => {
  const build = [
    { op: "place", piece: "floor", cell: [-3, 0, 0] },
    { position: [-10.5, 2, 2], size: [1, 1, 1] },
  ];
  const { tab, saved } = await sandbox(t, build);
  for (const key of ["Control+a", "Control+c", "Control+v"]) {
    await tab.page.keyboard.press(key);
  }
  await tab.pointAt([-9.5, 0, 1.5]);
  await tab.shows("That place is taken", "2 objects");
  await tab.keepScreenshot("paste-refused");
  await tab.button("Mirror in X").click();
  await tab.click([-2, 0, 2]);
  // The room's answer gives the selection new ids, which would end the preview of a repeat.
  await tab.shows("2 parts", "2 pieces", "2 selected", "Saved");
  await tab.button("Repeat").click();
  await tab.type("Copies", 2);
  await tab.button("Repeat toward −Z").hover();
  await tab.shows("4 objects");
  await tab.button("Repeat toward −Z").click();
  await tab.shows("4 parts", "4 pieces", "6 selected");
  await tab.button("Mirror").click();
  await tab.button("Mirror in Z").click();
  const places = (await saved(8)).slice(2).map((object) => object.cell ?? object.position);
  assert.deepEqual(places, [
    [-1, 0, -2],
    [-1.5, 2, -6],
    [-1, 0, -1],
    [-1.5, 2, -2],
    [-1, 0, 0],
    [-1.5, 2, 2],
  ]);
});

test("a blueprint is kept with the world for others, who edit protected parts only once trusted", async (t) => {
  const { world, server, tab, saved } = await sandbox(t, [{ position: [-8, 1, 6], shape: "wedge" }]);
  const ada = await Tab.open(t, browser, server, { as: "Ada", view });
  await tab.page.keyboard.press("Control+a");
  await tab.button("Keep as a blueprint").click();
  await tab.field("Blueprint name").pressSequentially("<i>Ramp\n");
  await ada.page.keyboard.press("n");
  await ada.button("Place <i>Ramp").click();
  await ada.click([0, 0, 0]);
  await tab.shows("2 parts");
  await tab.keepScreenshot("blueprints");

  const bo = await Tab.open(t, browser, server, { as: "Bo", view });
  await bo.click([0, 1, 0]);
  await bo.page.keyboard.press("Delete");
  await bo.shows("That part is protected");
  await ada.button("Players").click();
  await ada.page.getByRole("group", { name: "Bo" }).getByRole("checkbox").click();
  await bo.button("Players").click();
  await bo.shows("Trust with my parts · trusts you");
  await bo.keepScreenshot("players");
  await bo.page.keyboard.press("Delete");
  await ada.shows("1 part");
  await saved(1);
  assert.equal(run([{ op: "blueprints" }], world)[0].blueprints[0].name, "<i>Ramp");
});

test("a large blueprint is listed at once, and fetched for its picture or to be placed", async (t) => {
  const rowOf = (first, count, name) => [
    { position: [-500, 1, 0], size: [0.5, 0.5, 0.5] },
    { op: "repeat", id: first, count: count - 1, offset: [0.001, 0, 0] },
    { op: "save_blueprint", name, ids: Array.from({ length: count }, (_, index) => first + index) },
    { op: "demolish", ids: Array.from({ length: count }, (_, index) => first + index) },
  ];
  const lines = [...rowOf(1, 2500, "Beam"), ...rowOf(2501, 10_001, "Girder")];
  const { tab } = await sandbox(t, lines);
  await tab.page.keyboard.press("n");
  await tab.shows("2,500 objects", "10,001 objects");
  await tab.button("Place Beam").locator("img").waitFor();
  assert.equal(await tab.button("Place Girder").locator("img").count(), 0);
  await tab.keepScreenshot("large-blueprints");
  await tab.button("Place Girder").click();
  await tab.page.keyboard.press("n");
  await tab.button("Place Girder").locator("img").waitFor();
  await tab.page.keyboard.press("n");
  await tab.click([0, 0, 0]);
  await tab.shows("10,001 parts", "Saved");
});

test("a height cut hides the roof, and the floor under it can be built on", async (t) => {
  const roof = { position: [0, 4.25, 0], size: [16, 0.5, 16], color: "#ff0000" };
  const { tab, saved } = await sandbox(t, [roof, { position: [-7, 2, 0], size: [2, 4, 16] }]);
  const showsRoof = async () => {
    const [red, green] = await tab.colorAt(tab.pixelOf([3, 4.5, 0]));
    return red > green + 100;
  };
  await tab.pointAt([0, 4.5, 0]);
  await tab.page.keyboard.press("k");
  assert.equal(await showsRoof(), false);
  await tab.page.keyboard.press("q");
  await tab.click([0, 0, 0]);
  await tab.keepScreenshot("cut");
  await tab.type("Cut height, typed", 6);
  assert.equal(await showsRoof(), true);
  assert.deepEqual((await saved(3))[2].position, [0, 1, 0]);
});
