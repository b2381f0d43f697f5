import assert from "node:assert/strict";
import { Vector3 } from "three";
import { build, preview } from "vite";
import { launch, Tab } from "./browser.js";
import { scratch } from "./program.js";

/** Builds, is refused and drags in examples/three, wherever that is served. */
export async function playExample(test, browser, url) {
  const tab = await Tab.blank(test, browser);
  tab.view = () => ({ eye: new Vector3(12, 16, 22), target: new Vector3() });
  const says = (text) => tab.page.getByRole("status").filter({ hasText: text }).waitFor();
  const isBrick = async (point) => {
    const [red, green] = await tab.colorAt(tab.pixelOf(point));
    return red > 1.25 * green;
  };
  await tab.page.goto(url);
  await says("2 parts");

  await tab.click([3, 1, 2]);
  await says("3 parts");
  await tab.pointAt([-5, 8, -3]);
  await says("No higher than 8");
  await tab.keepScreenshot("example");

  await tab.page.keyboard.press("q");
  assert.deepEqual([await isBrick([3, 3, 2]), await isBrick([11, 2, 2])], [true, false]);
  await tab.drag(tab.pixelOf([3, 3, 2]), tab.pixelOf([11, 0, 2]));
  assert.deepEqual([await isBrick([3, 3, 2]), await isBrick([11, 2, 2])], [false, true]);

  await tab.page.keyboard.press("Control+z");
  await tab.page.keyboard.press("Control+z");
  await says("2 parts");
}

/** Has Vite build a copy of examples/three, and plays that in Chromium. */
export async function buildAndPlayExample(test, folder) {
  const settings = { root: folder, build: { outDir: scratch(test, "page") }, logLevel: "error" };
  await build(settings);
  const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await launch();
  try {
    await test.test("in Chromium", (inner) => playExample(inner, browser, server.resolvedUrls.local[0]));
  } finally {
    await browser.close();
    await server.close();
  }
}
