import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { serve, shared } from "../support/program.js";
import { openSandbox, view } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

const sandbox = (t, parts, options) => openSandbox(t, browser, parts, options);

const threeBlocks = [-6, 0, 6].map((x) => ({ position: [x, 1, 0] }));

test("Q shows a translucent ghost, which places nothing until a click", async (t) => {
  const { tab } = await sandbox(t, [{ position: [0, 0.5, 0], size: [12, 1, 12], color: "#ff0000" }]);
  const pixel = tab.pixelOf([0, 3, 0]);
  const bare = await tab.colorAt(pixel);
  await tab.page.keyboard.press("q");
  await tab.pointAt([0, 1, 0]);
  const throughGhost = await tab.colorAt(pixel);
  assert.ok(throughGhost[1] > bare[1] + 40, `the grey ghost shows over the red: ${throughGhost}`);
  assert.ok(throughGhost[0] > throughGhost[1] + 40, `the red shows through it: ${throughGhost}`);
  await tab.page.keyboard.press("q");
  assert.deepEqual(await tab.colorAt(pixel), bare);
  await tab.shows("1 part");
});

test("each of the six shapes is placed flush on the face that the pointer meets", async (t) => {
  const { tab, saved } = await sandbox(t, [{ position: [0, 1.65, 0], size: [26, 3.3, 4] }]);
  for (let index = 0; index < 6; ++index) {
    await tab.page.keyboard.press(`${index + 1}`);
    await tab.click([4 * index - 10.1, 3.3, 0.1]);
  }
  await tab.page.keyboard.press("1");
  await tab.click([3.1, 1.1, 2]);
  await tab.shows("8 parts");

  const shapes = ["block", "ball", "cylinder", "wedge", "corner_wedge", "truss"];
  const onTop = shapes.map((shape, index) => [shape, [4 * index - 10, 4.3, 0]]);
  const placed = (await saved(8)).slice(1).map((part) => [part.shape, part.position]);
  assert.deepEqual(placed, [...onTop, ["block", [3, 1, 3]]]);
});

test("click, shift-click and a rectangle select, and Delete removes the selection", async (t) => {
  const { tab, saved } = await sandbox(t, threeBlocks);
  await tab.click([-6, 2, 0]);
  await tab.shows("1 selected");
  await tab.holding("Shift", () => tab.click([6, 2, 0]));
  await tab.shows("2 selected");
  await tab.holding("Shift", () => tab.click([-6, 2, 0]));
  await tab.shows("1 selected");
  await tab.click([0, 0, 6]);
  assert.doesNotMatch(await tab.status(), /selected/);

  await tab.drag(tab.pixelOf([-3, 0, -6]), tab.pixelOf([9, 0, 4]));
  await tab.shows("2 selected");
  await tab.page.keyboard.press("Delete");
  await tab.shows("1 part");
  assert.deepEqual(
    (await saved(3)).map((part) => part?.position),
    [[-6, 1, 0], undefined, undefined],
  );
});

test("a drag climbs onto what is in the way, uploads nothing meanwhile, and is saved on release", async (t) => {
  const { tab, saved } = await sandbox(t, [...threeBlocks, { position: [6, 1.5, 6], size: [4, 3, 4] }]);
  await tab.drag(tab.pixelOf([-10, 0, -6]), tab.pixelOf([9, 0, 1]));
  await tab.shows("3 selected");
  await tab.pointAt([0, 2, 0]);
  await tab.page.mouse.down();
  await tab.pointAt([0, 0, -8], 2);
  const before = await tab.meter();
  await tab.pointAt([0, 0, 6], 4);
  const during = await tab.meter();
  assert.ok(during.draws > before.draws);
  assert.equal(during.uploadedBytes, before.uploadedBytes);

  await tab.page.mouse.up();
  assert.ok((await tab.meter()).uploadedBytes > during.uploadedBytes);
  assert.deepEqual(
    (await saved(3)).map((part) => part.position),
    [
      [-6, 4, 6],
      [0, 4, 6],
      [6, 4, 6],
    ],
  );
});

test("Escape abandons a drag, and so does letting go over the toolbar", async (t) => {
  const { tab, saved } = await sandbox(t, threeBlocks);
  await tab.drag(tab.pixelOf([0, 2, 0]), [150, 525]);
  await tab.pointAt([0, 2, 0]);
  await tab.page.mouse.down();
  await tab.pointAt([0, 0, 6], 2);
  await tab.shows("R turns · T tilts · Let go to put it down · Esc puts it back");
  await tab.page.keyboard.press("Escape");
  await tab.page.mouse.up();
  assert.deepEqual((await saved(2))[1].position, [0, 1, 0]);
});

test("a second tab sees each edit, and both go on after the server is killed and started again", async (t) => {
  const { world, server, tab } = await sandbox(t, [{ position: [0, 1, 0], color: "#ff0000" }]);
  const second = await Tab.open(t, browser, server, { view });
  const isRedAt = async (point) => {
    const [red, green] = await second.colorAt(second.pixelOf(point));
    return red > green + 100;
  };
  assert.deepEqual([await isRedAt([0, 2, 0]), await isRedAt([8, 2, 0])], [true, false]);

  await tab.drag(tab.pixelOf([0, 2, 0]), tab.pixelOf([8, 0, 0]));
  await tab.page.keyboard.press("q");
  await tab.click([-8, 0, 0]);
  await second.shows("2 parts");
  assert.deepEqual([await isRedAt([0, 2, 0]), await isRedAt([8, 2, 0])], [false, true]);

  await server.stop("SIGKILL");
  await tab.shows("Reconnecting…");
  await tab.click([-4, 0, 0]);
  await tab.page.locator(".ghost-label.refused").waitFor();
  await serve(t, world, { port: server.port });
  await tab.shows("Saved", "2 parts");
  await second.page.reload();
  await second.shows("Saved", "2 parts");
  assert.ok(await isRedAt([8, 2, 0]));

  await second.click([8, 2, 0]);
  await second.page.keyboard.press("Delete");
  await tab.shows("1 part");
});

const castle = shared("roblox/builds/eagles-castle.rbxl");

test("a real castle is dropped, and dragged whole on top of another build", { skip: castle.skip }, async (t) => {
  const tower = { position: [0, 100, -220], size: [40, 200, 40] };
  const overview = [0, 700, 300, 0, 0, -100];
  const { server, tab, saved } = await sandbox(t, [tower], { view: overview, viewport: { width: 1000, height: 640 } });
  await tab.dropFile(castle.path, [0, 0, 0]);
  await tab.viewAfter(() => tab.button("Keep its coordinates").click());
  await tab.shows("7,821 parts", "7,820 selected");
  await tab.page.goto(`${server.url}#view=${overview}`);
  await tab.settle();
  await tab.drag(tab.pixelOf([-66, 100, 93]), tab.pixelOf([0, 200, -220]));

  const parts = (await saved(7821)).slice(1);
  assert.ok(parts.filter((part) => part.shape === "wedge").length > 100);
  assert.ok(parts.every((part) => part.position[1] > 100 && part.position[2] < 0));
});
