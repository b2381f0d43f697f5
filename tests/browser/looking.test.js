import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { run, scratch, serve } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

async function tabOnPillar(t, view) {
  const world = scratch(t, "pillar.world");
  run([{ op: "place_part", position: [0, 5, 0], size: [4, 10, 4] }], world);
  return Tab.open(t, browser, await serve(t, world), { view });
}

function distanceOf({ eye, target }) {
  return eye.distanceTo(target);
}

test("a new world opens on the starter castle, and draws nothing more while nothing changes", async (t) => {
  const tab = await Tab.open(t, browser, await serve(t, scratch(t, "new.world")));
  const count = Number((await tab.status()).match(/([\d,]+) parts/)[1].replace(",", ""));
  assert.ok(count > 900 && count < 1100, `${count} parts`);
  const before = await tab.meter();
  assert.ok(before.draws > 0);
  await tab.page.mouse.move(400, 280, { steps: 4 });
  assert.deepEqual(await tab.meter(), before);
});

test("the sky is blue, the ground is green, and a pillar shades it", async (t) => {
  const tab = await tabOnPillar(t, [10, 12, 36, 0, 4, 0]);
  const sky = await tab.colorAt([600, 5]);
  const sunlit = await tab.colorAt(tab.pixelOf([-8.5, 0, -6.5]));
  const shaded = await tab.colorAt(tab.pixelOf([5.5, 0, -6.5]));
  assert.ok(sky[2] > sky[0] + 30, `sky ${sky}`);
  assert.ok(sunlit[1] > sunlit[2] + 30, `ground ${sunlit}`);
  assert.ok(shaded[1] < sunlit[1] - 25, `shade ${shaded} beside ${sunlit}`);
});

test("a pillar that is out of view still shades the ground that is in it", async (t) => {
  const tab = await tabOnPillar(t, [6.5, 3, -6.4, 6.5, 0, -6.5]);
  const shaded = await tab.colorAt(tab.pixelOf([5.5, 0, -6.5]));
  await tab.page.evaluate(() => location.assign("#view=-8.5,3,-6.4,-8.5,0,-6.5"));
  const sunlit = await tab.colorAt(tab.pixelOf([-9.5, 0, -6.5]));
  assert.ok(shaded[1] < sunlit[1] - 25, `shade ${shaded} beside ${sunlit}`);
});

test("F3 shows the frame's figures, and drawing stops again once it is put away", async (t) => {
  const tab = await tabOnPillar(t, [10, 12, 36, 0, 4, 0]);
  await tab.page.keyboard.press("F3");
  const readout = tab.page.locator(".frame-readout");
  await readout
    .getByText(/^\d+\.\d ms$/)
    .first()
    .waitFor();
  assert.match(await readout.textContent(), /^Frame[\d.]+ msScript[\d.]+ msDraw calls[1-9]\d*Triangles[1-9][\d,]*$/);
  await tab.keepScreenshot("frame-readout");
  await tab.page.keyboard.press("F3");
  await readout.waitFor({ state: "detached" });
  assert.deepEqual(await tab.meter(), await tab.meter());
});

test("a zoom stops short of what it points at, and F comes back from far off and from looking up", async (t) => {
  const tab = await tabOnPillar(t, [0, 12, 40, 0, 0, -20]);
  await tab.pointAt([0, 6, 2]);
  const near = await tab.viewAfter(() => tab.page.mouse.wheel(0, -6000));
  assert.ok(near.eye.z > 2 && near.eye.z < 6, `at z = ${near.eye.z}`);
  const far = await tab.viewAfter(() => tab.page.mouse.wheel(0, 30_000));
  assert.ok(distanceOf(far) < 50_001);

  await tab.viewAfter(() => tab.drag([400, 400], [400, 100], "right"));
  const back = await tab.viewAfter(() => tab.page.keyboard.press("f"));
  assert.ok(back.eye.y > back.target.y && distanceOf(back) < 30 && back.target.length() < 5);
});

test("the camera orbits, pans, zooms and flies, and stays above the ground", async (t) => {
  const tab = await tabOnPillar(t, [30, 20, 30, 30, 0, 0]);
  const start = tab.view();

  const orbited = await tab.viewAfter(() => tab.drag([300, 250], [420, 250], "right"));
  assert.ok(orbited.target.distanceTo(start.target) < 0.05 && orbited.eye.distanceTo(start.eye) > 10);
  assert.ok(Math.abs(distanceOf(orbited) - distanceOf(start)) < 0.05);

  const panned = await tab.viewAfter(() => tab.drag([300, 250], [420, 250], "middle"));
  const shift = panned.eye.clone().sub(orbited.eye);
  assert.ok(shift.length() > 3 && orbited.target.clone().add(shift).distanceTo(panned.target) < 0.1);

  const zoomed = await tab.viewAfter(() => tab.page.mouse.wheel(0, -300));
  assert.ok(distanceOf(zoomed) < 0.9 * distanceOf(panned));

  const flyWith = (key, milliseconds) =>
    tab.viewAfter(() => tab.holding(key, () => tab.page.waitForTimeout(milliseconds)));
  const flown = await flyWith("s", 600);
  const backward = zoomed.eye.clone().sub(zoomed.target);
  assert.ok(flown.eye.clone().sub(zoomed.eye).angleTo(backward) < 0.1);

  const sunk = await flyWith("c", 5000);
  assert.ok(sunk.eye.y > 0 && sunk.eye.y < flown.eye.y);
});
