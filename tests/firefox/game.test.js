import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { Vector3 } from "three";
import { project } from "../support/browser.js";
import { objectsIn, run, scratch, serve } from "../support/program.js";

const viewport = { width: 1000, height: 640 };
const view = { eye: new Vector3(0, 22, 26), target: new Vector3(0, 0, 2) };
const at = (point) => project(point, view, viewport).map(Math.round);

/** The red, green and blue on screen at a point of the world. */
async function colorAt(page, point) {
  const [x, y] = at(point);
  const picture = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data];
    },
    [...picture],
  );
}

// Playwright needs a Firefox of its own, and Puppeteer drives a stock one. That has WebGL only with a display, so run
// this under xvfb-run.
test("in Firefox a player comes in, builds, drags, undoes and is saved", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    headless: false,
    defaultViewport: viewport,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  t.after(() => browser.close());
  const world = scratch(t, "firefox.world");
  run([{ op: "place_part", position: [0, 1, 0], color: "#ff0000" }], world);
  const server = await serve(t, world);
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const shows = async (...texts) => {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const hasAll = (all) => all.every((text) => document.querySelector("header")?.textContent.includes(text));
    await page.waitForFunction(hasAll, {}, texts);
  };

  await page.goto(`${server.link}&view=${[...view.eye, ...view.target]}`);
  await page.locator("input").fill("Fay");
  await page.locator("button::-p-text(Come in)").click();
  await shows("1 part", "Saved");
  const [red, green] = await colorAt(page, [0, 2, 0]);
  assert.ok(red > 2 * green, `${red} ${green}`);

  await page.mouse.move(...at([0, 2, 0]));
  await page.mouse.down();
  await page.mouse.move(...at([-6, 0, 4]), { steps: 4 });
  await page.mouse.up();
  await page.keyboard.press("b");
  await page.locator("button::-p-text(Pillar)").click();
  await page.mouse.click(...at([2, 0, -2]), { count: 2 });
  await shows("1 piece", "Saved");
  await page.keyboard.press("q");
  await page.mouse.click(...at([0, 0, 6]));
  await shows("2 parts", "1 piece", "Saved");
  if (process.env.TROWEL_SCREENSHOTS) {
    await page.screenshot({ path: `${process.env.TROWEL_SCREENSHOTS}/firefox.png` });
  }
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await page.keyboard.up("Control");
  await shows("1 part", "Saved");
  await server.stop("SIGKILL");
  const [part, piece] = objectsIn(world, 2);
  assert.deepEqual([part.position, piece.piece, faults], [[-6, 1, 4], "pillar", []]);
});
