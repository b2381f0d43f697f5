import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { openSandbox } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

const wide = { viewport: { width: 1000, height: 860 }, unfolded: true };

async function slide(tab, name, ...shares) {
  const { x, y, width, height } = await tab.field(name).boundingBox();
  const knob = 8;
  const pixelAt = (share) => [x + knob + share * (width - 2 * knob), y + height / 2];
  await tab.page.mouse.move(...pixelAt(shares[0]));
  await tab.page.mouse.down();
  for (const share of shares) {
    await tab.page.mouse.move(...pixelAt(share));
    await tab.settle();
  }
  await tab.page.mouse.up();
}

test("Build Settings make the part, force the shape to block under another type, and outlast a reload", async (t) => {
  const { tab, saved } = await openSandbox(t, browser, [], wide);
  const choice = (group, name) =>
    tab.page.getByRole("group", { name: group }).getByRole("button", { name, exact: true });
  await tab.page.keyboard.press("q");
  await tab.click([-8, 0, 0]);
  await choice("Shape", "Ball").click();
  await tab.field("Size X").click();
  for (const key of ["8", "Tab", "2", "Tab", "2", "Enter"]) {
    await tab.page.keyboard.press(key);
    await tab.settle();
  }
  await tab.click([-4, 0, 0]);
  await choice("Type", "Wedge").click();
  await tab.settle();
  assert.ok(await choice("Shape", "Ball").isDisabled());
  assert.equal(await choice("Shape", "Block").getAttribute("aria-pressed"), "true");

  assert.equal(await tab.page.getByRole("group", { name: "Materials" }).getByRole("button").count(), 43);
  await tab.button("Diamond plate").hover();
  assert.equal(await tab.page.getByRole("tooltip").innerText(), "Diamond plate");
  await tab.button("Diamond plate").click();
  await choice("Colour", "Blue").click();
  await tab.type("Size X", "3/2");
  await tab.type("Size Y", "tall");
  await tab.shows("Size Y must be a number");
  await tab.type("Grid increment", 2);
  await slide(tab, "Reflectance", 0.5, 1);
  await tab.type("Transparency, typed", "0,25");
  await tab.field("Anchored").click();
  await tab.field("Protected").click();
  await tab.page.getByRole("img", { name: "Preview of the part" }).hover();
  for (const [turn, degrees] of [
    [-5000, 7],
    [5000, 15],
  ]) {
    await tab.page.mouse.wheel(0, turn);
    await tab.page.waitForFunction(
      (wanted) => JSON.parse(localStorage["trowel preview"] ?? "{}").fieldOfView === wanted,
      degrees,
    );
  }
  await tab.field("Isometric").click();
  await tab.keepScreenshot("build-settings");

  await tab.page.reload();
  await tab.shows("Saved");
  await tab.page.keyboard.press("q");
  assert.ok(await tab.field("Isometric").isChecked());
  await tab.click([0.4, 0, 3.3]);
  await tab.shows("3 parts");
  const [usual, ball, wedge] = await saved(3);
  const common = { rotation: [0, 0, 0, 1], collides: true, name: "", placed_by: usual.placed_by };
  const look = { material: "smooth_plastic", color: "#a3a2a5", transparency: 0, reflectance: 0 };
  assert.deepEqual(usual, {
    ...common,
    ...look,
    position: [-8, 1, 0],
    shape: "block",
    size: [2, 2, 2],
    anchored: true,
    protected: true,
  });
  assert.deepEqual([ball.shape, ball.size], ["ball", [2, 2, 2]]);
  assert.deepEqual(wedge, {
    ...common,
    position: [0.75, 1, 3],
    shape: "wedge",
    size: [1.5, 2, 2],
    material: "diamond_plate",
    color: "#3478d4",
    transparency: 0.25,
    reflectance: 1,
    anchored: false,
    protected: false,
  });
});

test("a slider changes the ghost as it is dragged, and rebuilds nothing", async (t) => {
  const { tab } = await openSandbox(t, browser, [{ position: [0, 0.5, 0], size: [12, 1, 12], color: "#ff0000" }], wide);
  await tab.page.keyboard.press("q");
  await tab.pointAt([0, 1, 0]);
  const ghost = tab.pixelOf([0, 3, 0]);
  const [, opaqueGreen] = await tab.colorAt(ghost);
  // The first step lets whatever is made on first use be made.
  await slide(tab, "Transparency", 0, 0.05);
  const before = await tab.meter();
  await slide(tab, "Transparency", 0.05, 0, 0.3, 0.6, 0.9);
  assert.equal((await tab.meter()).builds, before.builds);
  const [, clearGreen] = await tab.colorAt(ghost);
  assert.ok(clearGreen < opaqueGreen - 15, `more of the red shows through: ${opaqueGreen} to ${clearGreen}`);
});

test("the properties of a selection show as mixed, and each change is one step", async (t) => {
  const parts = [
    { position: [-8, 1, 0], transparency: 0.5, anchored: false },
    { position: [-3, 2, 0], size: [2, 4, 2] },
  ];
  const { tab, saved } = await openSandbox(t, browser, parts, wide);
  await tab.page.keyboard.press("Control+a");
  await tab.shows("of 2 parts");
  const shown = (names) => Promise.all(names.map((name) => tab.field(name).inputValue()));
  assert.deepEqual(await shown(["Size X", "Size Y", "Position Z", "Transparency, typed"]), ["2", "", "0", ""]);
  assert.ok(await tab.field("Anchored").evaluate((box) => box.indeterminate));
  await tab.keepScreenshot("properties");

  await tab.type("Position Z", -2.5);
  await tab.type("Rotation Y", 90);
  await tab.type("Name", "<b>Post");
  await tab.type("Size X", 5000);
  await tab.shows("A size must be from 0.001 to 2048");
  await tab.field("Anchored").click();
  await tab.button("Cobblestone").click();
  await slide(tab, "Reflectance", 0.2, 0.6, 1);
  await tab.button("Undo").click();
  await tab.shows("Saved");
  const summary = (part) => [
    part.position,
    part.rotation[1].toFixed(3),
    part.name,
    part.anchored,
    part.material,
    part.reflectance,
  ];
  assert.deepEqual((await saved(2)).map(summary), [
    [[-8, 1, -2.5], "0.707", "<b>Post", true, "cobblestone", 0],
    [[-3, 2, -2.5], "0.707", "<b>Post", true, "cobblestone", 0],
  ]);
});

test("a newcomer gets a hint until their first edit, and every control has a name and shows its focus", async (t) => {
  const { tab } = await openSandbox(t, browser, [], { ...wide, isNewcomer: true });
  await tab.shows("Start building");
  await tab.page.keyboard.press("q");
  await tab.click([0, 0, 4]);
  await tab.page.getByText("Start building").waitFor({ state: "detached" });
  for (const key of ["n", "k", "g", "Control+a"]) {
    await tab.page.keyboard.press(key);
  }
  await tab.shows("Properties");
  assert.doesNotMatch(await tab.page.locator("body").ariaSnapshot(), /- (button|textbox|checkbox|slider)(?! ")/);

  await tab.tool("Move").focus();
  await tab.page.keyboard.press("Tab");
  assert.equal(await tab.tool("Turn").evaluate((button) => getComputedStyle(button).outlineStyle), "solid");
  assert.match(await tab.page.getByRole("tooltip").innerText(), /^Turn with handles\s*H$/);
});

test("on a phone a part is built, moved by a handle and undone, and every panel fits", async (t) => {
  const viewport = { width: 375, height: 700 };
  const { tab, saved } = await openSandbox(t, browser, [], { viewport, touch: true, unfolded: true });
  const assertFits = async () => {
    await tab.settle();
    for (const panel of await tab.page.locator(".layout .panel").all()) {
      const { x, y, width, height } = await panel.boundingBox();
      assert.ok(
        x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height,
        await panel.innerText(),
      );
    }
  };
  await tab.tool("Parts").tap();
  await tab.button(/^Build Settings/).tap();
  await tab.button("Brick").tap();
  await assertFits();
  await tab.keepScreenshot("phone-settings");
  await tab.button(/^Build Settings/).tap();
  for (const x of [0, 4]) {
    await tab.tap([x, 0, 0]);
    await tab.button("Place").tap();
  }
  await tab.button("Undo").tap();
  await tab.shows("1 part");
  await tab.tool("Move").tap();
  await tab.tap([0, 2, 0]);
  await assertFits();
  await tab.keepScreenshot("phone-handles");

  const [x, y] = (await tab.handle("+X")).at(-1);
  const reach = tab.pixelOf([2, 1, 0])[0] - tab.pixelOf([0, 1, 0])[0];
  const devTools = await tab.page.context().newCDPSession(tab.page);
  await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + reach, y }] });
  await tab.shows("+2");
  await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const [part] = await saved(1);
  assert.deepEqual([part.position, part.material], [[2, 1, 0], "brick"]);
});
