// Drags the real castle, on the page and in a plain three.js scene, and prints figures for page.cpp:
// node page-castle.js CASTLE_FILE
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratch, serve } from "../tests/support/program.js";
import { finishLoading, keepPicture, lookFrom, signIn, totalsOf, withTab } from "./page-meter.js";

const view = [0, 420, 420, -40, 40, 40];
const grabbed = [-66, 100, 93];
const partCount = 7820;

/** Runs in the page: waits for the next frame, and for the pixels of it. */
async function finishFrame() {
  await new Promise(requestAnimationFrame);
  const gl = document.querySelector("body > canvas").getContext("webgl2");
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** Prints the frame time with software WebGL, and the script time and the draw calls without drawing. */
async function measureDrag(tab, name, [x, y]) {
  const move = async (steps) => {
    for (let step = 0; step < steps; ++step) {
      await tab.page.mouse.move(x + 20 + 10 * (step % 6), y);
      await tab.page.evaluate(finishFrame);
    }
  };
  await move(60);
  const { milliseconds, calls, frames } = await totalsOf(tab, () => move(60));
  await tab.page.evaluate("window.reallyDraws = true");
  await move(3);
  const start = performance.now();
  const drawn = await totalsOf(tab, () => move(12));
  console.log(`${name}_frame: ${(performance.now() - start) / drawn.frames}`);
  console.log(`${name}_script: ${milliseconds / frames}`);
  console.log(`${name}_calls: ${calls / frames}`);
  await tab.page.evaluate("window.reallyDraws = false");
  await keepPicture(tab, `castle-${name}`);
}

/** Runs in the page: `window.dropped` gets the script time of the next release of a button, and of the frame after it. */
function timeNextDrop() {
  const uploaded = window.meter.uploadedBytes;
  window.dropped = new Promise((done) => {
    let spent = 0;
    const begin = () => (spent -= performance.now());
    const end = () => (spent += performance.now());
    addEventListener("pointerup", () => requestAnimationFrame(begin) && begin(), { capture: true, once: true });
    const finish = () => done({ milliseconds: end(), shows: window.meter.uploadedBytes > uploaded });
    addEventListener("pointerup", () => requestAnimationFrame(finish) && end(), { once: true });
  });
}

/** The castle goes to and fro. The first drops only warm the compiler up. */
async function measureDrops(tab, [x, y]) {
  const drops = [];
  for (let turn = 0; turn < 12; ++turn) {
    const pixel = [x + (turn % 2) * 30, y];
    await tab.page.mouse.move(...pixel, { steps: 3 });
    await tab.settle();
    await tab.page.evaluate(timeNextDrop);
    await tab.page.mouse.up();
    drops.push(await tab.page.evaluate("window.dropped"));
    await tab.shows("Saved", `${partCount.toLocaleString("en")} selected`);
    await tab.settle();
    await tab.page.mouse.down();
  }
  await tab.page.mouse.up();
  const times = drops.map(({ milliseconds }) => milliseconds);
  console.log(`first_drop: ${times[0]}`);
  console.log(
    `drop: ${times.toSorted((one, other) => one - other)[6]} ${drops.filter(({ shows }) => !shows).length} 12`,
  );
}

async function showPlainScene(tab, url, parts) {
  const html = `<script type="importmap">{"imports": {"three": "./three.module.js"}}</script><body style="margin: 0">`;
  await tab.page.route(`${url}plain/**`, (route) => {
    const name = route.request().url().split("/").at(-1);
    const folder = name.startsWith("three") ? "node_modules/three/build" : "bench";
    return route.fulfill(name === "" ? { body: html, contentType: "text/html" } : { path: join(root, folder, name) });
  });
  await tab.page.goto(`${url}plain/`);
  await tab.page.evaluate(async (given) => (await import("./plain-scene.js")).show(...given), [parts, view]);
}

await withTab(async (run, tab) => {
  const folder = scratch(run, "");
  writeFileSync(join(folder, "game.toml"), "");
  const server = await serve(run, join(folder, "castle.world"), { game: folder });
  await signIn(tab, server);
  await tab.page.goto(`${server.url}#view=${view}`);
  await tab.shows("Saved");
  await tab.dropFile(process.argv[2], [0, 0, 0]);
  await tab.viewAfter(() => tab.button("Keep its coordinates").click());
  await tab.shows(`${partCount.toLocaleString("en")} selected`, "Saved");
  const answers = await server.run(Array.from({ length: partCount }, (_, index) => ({ op: "get", id: index + 1 })));
  await lookFrom(tab, view);
  await finishLoading(tab);

  const pixel = tab.pixelOf(grabbed);
  await tab.page.mouse.move(...pixel);
  await tab.page.mouse.down();
  await measureDrag(tab, "ours", pixel);
  await measureDrops(tab, pixel);
  await showPlainScene(
    tab,
    server.url,
    answers.map(({ object }) => object),
  );
  await measureDrag(tab, "plain", pixel);
});
