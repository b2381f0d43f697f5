import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { openSandbox } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

const roomy = { viewport: { width: 1100, height: 700 }, unfolded: true };
const sandbox = (t, parts, options = roomy) => openSandbox(t, browser, parts, options);

async function pressAll(tab, ...keys) {
  for (const key of keys) {
    await tab.page.keyboard.press(key);
  }
}

/** A key that goes down again without coming up repeats. */
async function holdFor(tab, key, repeats) {
  for (let count = 0; count < repeats; ++count) {
    await tab.page.keyboard.down(key);
  }
  await tab.page.keyboard.up(key);
  await tab.shows("Saved");
}

async function waitForValue(tab, name, value) {
  await tab.page.waitForFunction(
    ([field, text]) => field.value === text,
    [await tab.field(name).elementHandle(), value],
  );
}

test("a part and a piece are placed, and the part is selected and deleted, by keyboard alone", async (t) => {
  const { tab } = await sandbox(t, [], {});
  await pressAll(tab, "q", "Enter", "b", ...Array(3).fill("Shift+ArrowLeft"), "Enter");
  await tab.shows("1 part", "1 piece");
  await tab.keepScreenshot("keyboard-aim");
  await pressAll(tab, "Escape", ...Array(3).fill("Shift+ArrowRight"), "Enter", "Delete");
  await tab.shows("0 parts", "1 piece");
});

test("a held key is one step of undo, on the build, in a field and on a slider", async (t) => {
  const { tab } = await sandbox(t, [{ position: [0, 1, 0] }]);
  await tab.click([0, 2, 0]);
  await holdFor(tab, "PageUp", 8);
  await waitForValue(tab, "Position Y", "5");
  await tab.field("Transparency").focus();
  await holdFor(tab, "ArrowRight", 5);
  await waitForValue(tab, "Transparency, typed", "0.05");
  await tab.field("Rotation X").focus();
  await holdFor(tab, "ArrowUp", 6);
  await holdFor(tab, "ArrowUp", 1);
  await holdFor(tab, "ArrowUp", 1);
  await waitForValue(tab, "Rotation X", "120");
  await waitForValue(tab, "Rotation Y", "0");
  for (const [name, value] of [
    ["Rotation X", "75"],
    ["Rotation X", "90"],
    ["Rotation X", "0"],
    ["Transparency, typed", "0"],
    ["Position Y", "1"],
  ]) {
    await pressAll(tab, "Control+z");
    await waitForValue(tab, name, value);
  }
});

test("Escape drops a slide and keeps the selection, and a ball's size is its own", async (t) => {
  const { tab, saved } = await sandbox(t, [{ position: [0, 1, 0], size: [8, 1, 4], shape: "ball" }]);
  await tab.click([0, 1, 0]);
  await waitForValue(tab, "Size X", "1");
  await tab.type("Size X", "8");
  await tab.type("Transparency, typed", "lots");
  await tab.shows("Transparency must be a number");
  const { x, y, width, height } = await tab.field("Transparency").boundingBox();
  await tab.page.mouse.move(x + 8, y + height / 2);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + width / 2, y + height / 2);
  await pressAll(tab, "Escape");
  await tab.page.mouse.move(x + width - 8, y + height / 2);
  await tab.page.mouse.up();
  await tab.shows("1 selected");
  const [{ size, transparency = 0 }] = await saved(1);
  assert.deepEqual([size, transparency], [[8, 8, 8], 0]);
});

test("the keys fly after the invite link is copied", async (t) => {
  const { tab } = await sandbox(t, []);
  await tab.button("Players").click();
  await tab.button("Make an invite link").click();
  await tab.button("Copy the link").click();
  const before = tab.view().eye;
  const { eye } = await tab.viewAfter(() => tab.holding("w", () => tab.page.waitForTimeout(500)));
  assert.ok(eye.z < before.z);
});

test("hints name a key by the player's layout, and capturing the cursor needs no promise", async (t) => {
  const { tab } = await sandbox(t, []);
  await tab.page.addInitScript(() => {
    navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"]]);
    Element.prototype.requestPointerLock = () => {};
  });
  await tab.page.reload();
  await tab.page.getByText("A builds").waitFor();
  const devTools = await tab.page.context().newCDPSession(tab.page);
  for (const type of ["keyDown", "keyUp"]) {
    await devTools.send("Input.dispatchKeyEvent", { type, code: "KeyR", key: "p" });
  }
  await pressAll(tab, "l");
  await tab.tool("Parts").click();
  await tab.page.getByText("P turns").waitFor();
});
