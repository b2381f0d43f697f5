// Measures the page on a saved town, and prints figures for page.cpp: node page.js WORLD PART_COUNT
import { readFileSync } from "node:fs";
import { Frustum, Matrix4, Vector3 } from "three";
import { cameraOf } from "../tests/support/browser.js";
import { serve } from "../tests/support/program.js";
import {
  circle,
  eachFrameOf,
  finishLoading,
  keepPicture,
  lookFrom,
  signIn,
  totalsOf,
  viewport,
  withTab,
} from "./page-meter.js";

const [world, partCount] = [process.argv[2], Number(process.argv[3])];
const plot = 32;
const halfWidth = (Math.ceil(Math.sqrt(partCount / 110)) * plot) / 2;

/** The instances with a corner in view, of those whose transforms page.cpp has listed beside the world. */
function countInView(tab) {
  const numbers = JSON.parse(readFileSync(`${world}.json`, "utf8"));
  const camera = cameraOf(tab.view(), viewport);
  const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse));
  const corners = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].flatMap((y) => [-0.5, 0.5].map((z) => new Vector3(x, y, z))));
  return Array.from({ length: numbers.length / 16 }, (_, index) => new Matrix4().fromArray(numbers, 16 * index)).filter(
    (transform) => corners.some((corner) => frustum.containsPoint(corner.clone().applyMatrix4(transform))),
  ).length;
}

async function measure(tab, server) {
  const start = performance.now();
  await tab.page.goto(`${server.url}#view=${[0, 2 * halfWidth, 2.2 * halfWidth, 0, 0, 0]}`);
  await tab.shows("Saved");
  await finishLoading(tab);
  console.log(`load: ${(performance.now() - start) / 1000 - 1}`);

  const orbit = await circle(tab, [640, 300], "right");
  console.log(`orbit: ${orbit.milliseconds}`);
  await keepPicture(tab, `town-${partCount}`);
  console.log(`calls: ${orbit.calls}`);

  // Houses stand on odd or on even multiples of half a plot.
  const house = (halfWidth - plot / 2) % plot;
  await lookFrom(tab, [house, 71, house + 40, house, 0, house]);
  await finishLoading(tab);
  const near = await eachFrameOf(tab, () => lookFrom(tab, [house, 70, house + 40, house, 0, house]));
  const inView = countInView(tab);
  console.log(`whole: ${orbit.triangles / 1e6}`);
  console.log(`near: ${near.instances / inView} ${near.instances < inView ? 1 : 0} 1`);

  await tab.drag(tab.pixelOf([house - 18, 0, house - 24]), tab.pixelOf([house + 15, 0, house + 14]));
  await tab.page.getByText(/^\d{2,} selected$/).waitFor();
  const drag = await circle(tab, tab.pixelOf([house, 8, house]), "left");
  console.log(`drag: ${drag.milliseconds}`);

  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.press("q");
  await tab.pointAt([house + plot / 2, 0, house]);
  await finishLoading(tab);
  const before = await tab.meter();
  await tab.click([house + plot / 2, 0, house]);
  await tab.shows(`${(partCount + 1).toLocaleString("en")} parts`, "Saved");
  console.log(`upload: ${((await tab.meter()).uploadedBytes - before.uploadedBytes) / 1024}`);
}

async function measureExplorer(tab) {
  await tab.tool("Select").click();
  await lookFrom(tab, [0, 2 * halfWidth, 2.2 * halfWidth, 0, 0, 0]);
  await finishLoading(tab);
  const opening = await totalsOf(tab, async () => {
    await tab.button("Explorer").click();
    await tab.page.getByRole("treeitem").first().waitFor();
  });
  console.log(`explorer: ${opening.milliseconds}`);

  const word = "cylinder";
  const typing = await totalsOf(tab, async () => {
    await tab.field("Search the explorer").pressSequentially(word, { delay: 100 });
    await tab.settle();
  });
  console.log(`search: ${typing.milliseconds / word.length}`);
  await tab.field("Search the explorer").fill("");
}

async function measureNight(tab, server) {
  const ids = Array.from({ length: 500 }, (_, index) => 1 + Math.floor((index * partCount) / 500));
  await server.run([
    { op: "set_properties", ids, light: { range: 16 } },
    { op: "set_time_of_day", hour: 23 },
  ]);
  await finishLoading(tab);
  const orbit = await circle(tab, [640, 300], "right");
  console.log(`night: ${orbit.milliseconds}`);
  console.log(`night_calls: ${orbit.calls}`);
}

await withTab(async (run, tab) => {
  const server = await serve(run, world);
  await signIn(tab, server);
  await measure(tab, server);
  await measureExplorer(tab);
  await measureNight(tab, server);
});
