import assert from "node:assert/strict";
import { after, test } from "node:test";
import { recipes } from "../../bindings/js/src/three/textures/recipes.ts";
import { launch, Tab } from "../support/browser.js";
import { run, scratch, serve } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 640, height: 480 };
const patchWidth = 48;

/** Looks squarely at the plane z = 0, on which a unit is then so many pixels. Nothing lies over the canvas. */
async function tabFacing(t, parts, { height, pixelsAUnit }) {
  const world = scratch(t, "materials.world");
  const answers = run(
    parts.map((part) => ({ op: "place_part", ...part })),
    world,
  );
  assert.ok(answers.every(({ ok }) => ok));
  const distance = viewport.height / 2 / pixelsAUnit / Math.tan((25 * Math.PI) / 180);
  const view = [0, height, distance, 0, height, 0];
  const tab = await Tab.open(t, browser, await serve(t, world), { view, viewport, deviceScaleFactor: 1 });
  await tab.page.locator("body > div").evaluate((overlay) => overlay.toggleAttribute("hidden"));
  return tab;
}

/** A thin upright sheet whose front is at z = 0. */
function panel(x, y, [width, height], look) {
  return { position: [x, y, -0.05], size: [width, height, 0.1], ...look };
}

/** Answers with a function that gives the green on screen in a rectangle round a point, row by row. */
async function greensOf(tab) {
  await tab.settle();
  const greens = await tab.page.evaluate(
    async (encoded) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const { data } = context.getImageData(0, 0, picture.width, picture.height);
      return data.filter((_, index) => index % 4 === 1).join();
    },
    (await tab.page.screenshot()).toString("base64"),
  );
  const values = greens.split(",").map(Number);
  return (point, width, height) => {
    const [x, y] = tab.pixelOf(point).map(Math.round);
    const first = (y - (height >> 1)) * viewport.width + x - (width >> 1);
    const rowAt = (row) => values.slice(first + row * viewport.width, first + row * viewport.width + width);
    return Array.from({ length: height }, (_, row) => rowAt(row)).flat();
  };
}

function meanOf(values) {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** In brightness and in detail. The light varies a little across the screen, so neither can be asked to be equal. */
function lookAlike(first, second) {
  const stepsIn = (patch) => patch.slice(patchWidth + 1).map((value, index) => value - patch[index]);
  const [one, other] = [stepsIn(first), stepsIn(second)];
  const product = (left, right) => meanOf(left.map((step, index) => step * right[index])) + 0.05;
  const correlation = product(one, other) / Math.sqrt(product(one, one) * product(other, other));
  return correlation > 0.7 && Math.abs(meanOf(first) - meanOf(second)) < 15;
}

test("all 43 materials look different in one colour, and one of them looks the same in two places", async (t) => {
  const names = Object.keys(recipes);
  assert.equal(names.length, 43);
  const panels = [...names, "cobblestone"].map((material, index) =>
    panel(2 * (index % 8) - 7, 2 * Math.floor(index / 8) + 21, [1.5, 1.5], { material }),
  );
  const greensAt = await greensOf(await tabFacing(t, panels, { height: 26, pixelsAUnit: 40 }));
  const patches = panels.map(({ position: [x, y] }) => greensAt([x, y, 0], patchWidth, patchWidth));

  const labels = panels.map(({ material }) => material);
  const likePairs = patches.flatMap((patch, index) =>
    patches
      .slice(0, index)
      .flatMap((earlier, other) => (lookAlike(patch, earlier) ? [[labels[other], labels[index]]] : [])),
  );
  assert.deepEqual(likePairs, [["cobblestone", "cobblestone"]]);
});

test("a course of bricks is level and as high on a small wall, a large one and one that is turned on end", async (t) => {
  const brick = { material: "brick", color: "#802010" };
  const onEnd = { ...brick, rotation: [0, 0, 1, 1] };
  const walls = [panel(-3, 11, [2, 2], brick), panel(0, 11, [3, 20], brick), panel(3, 11, [6, 2], onEnd)];
  const greensAt = await greensOf(await tabFacing(t, walls, { height: 11, pixelsAUnit: 60 }));
  for (const x of [-3, 0, 3]) {
    // Mortar is paler than brick. This column misses the upright joints.
    const isMortar = greensAt([x + 0.25, 11, 0], 1, 100).map((green) => green > 90);
    const joints = [...isMortar.keys()].filter((row) => isMortar[row] && !isMortar[row - 1]);
    assert.equal(joints.length, 5, `joints at ${joints} on the wall at ${x}`);
    assert.ok(Math.abs(joints[4] - joints[0] - 80) <= 1, `joints at ${joints} on the wall at ${x}`);
  }
});

test("glass and a force field show what is behind them, and neon lights the air round it", async (t) => {
  const parts = [
    { position: [0, 10, -2], size: [20, 10, 0.1], color: "#000000" },
    { position: [0, 12, -0.5], size: [8, 1, 0.1], color: "#00ff00" },
    panel(-2, 11, [2, 4], { material: "glass", color: "#ff0000", transparency: 0.01 }),
    panel(2, 11, [2, 4], { material: "force_field", color: "#ff0000", transparency: 0.01 }),
    panel(-2, 7.5, [1, 1], { material: "neon", color: "#00ff00" }),
    panel(2, 7.5, [1, 1], { color: "#00ff00" }),
  ];
  const greensAt = await greensOf(await tabFacing(t, parts, { height: 10, pixelsAUnit: 60 }));
  const greenAt = (x, y) => meanOf(greensAt([x, y, 0], 8, 8));
  for (const x of [-2, 2]) {
    assert.ok(greenAt(x, 11.9) > greenAt(x, 10) + 60, `${greenAt(x, 11.9)} against ${greenAt(x, 10)}`);
  }
  assert.ok(greenAt(-2.65, 7.5) > greenAt(2.65, 7.5) + 30);
});

test("materials come back when the WebGL context is lost and restored", async (t) => {
  const tab = await tabFacing(t, [panel(0, 11, [4, 4], { material: "brick" })], { height: 11, pixelsAUnit: 40 });
  const wall = async () => (await greensOf(tab))([0, 11, 0], 60, 60);
  const before = await wall();
  await tab.page.locator("body > canvas").evaluate(async (canvas) => {
    const next = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)));
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    await Promise.all([next("webglcontextlost"), control.loseContext()]);
    await Promise.all([next("webglcontextrestored"), control.restoreContext()]);
  });
  assert.deepEqual(await wall(), before);
});

test("moving the ghost makes no buffers and no programs", async (t) => {
  const tab = await tabFacing(t, [panel(0, 10, [20, 20])], { height: 10, pixelsAUnit: 30 });
  await tab.page.keyboard.press("q");
  await tab.pointAt([-5, 10, 0]);
  const before = await greensOf(tab);
  await tab.page.locator("body > canvas").evaluate((canvas) => {
    const context = canvas.getContext("webgl2");
    window.made = [];
    for (const method of ["createBuffer", "createProgram", "createVertexArray"]) {
      const original = context[method].bind(context);
      context[method] = () => window.made.push(method) && original();
    }
  });
  await tab.pointAt([5, 10, 0], 3);
  const now = await greensOf(tab);
  assert.notDeepEqual(now([5, 10, 1], 90, 90), before([5, 10, 1], 90, 90));
  assert.deepEqual(await tab.page.evaluate(() => window.made), []);
});
