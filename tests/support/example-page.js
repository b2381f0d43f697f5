import assert from "node:assert/strict";
import { Vector3 } from "three";
import { Tab } from "./browser.js";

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
