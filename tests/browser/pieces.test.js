import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { card, desk, homestead, phone, playPieces } from "../support/pieces.js";

const browser = await launch();
after(() => browser.close());

const play = (t, ...rest) => playPieces(t, browser, ...rest);

const cabin = [
  "bed 0,0,0 1",
  "doorway 0,0,1 1",
  ...["0,0,0", "0,0,1", "1,0,0", "1,0,1"].map((cell) => `floor ${cell} 0`),
  "lantern -2,0,0 0",
  ...["0,1,0", "0,1,1", "1,1,0", "1,1,1"].map((cell) => `roof ${cell} 0 slate`),
  ...["0,0,0 0", "0,0,0 3", "0,0,1 0", "1,0,0 2", "1,0,0 3", "1,0,1 2"].map((edge) => `wall ${edge}`),
  "window 1,0,1 1",
];

test("a cabin is built by mouse", async (t) => {
  const { tab, saved } = await play(t, "claims", []);
  const lay = (from, to) => tab.drag(tab.pixelOf(from), tab.pixelOf(to));
  await card(tab, "Floor").click();
  await tab.pointAt([1, 0, 1]);
  await tab.shows("This land is unclaimed", "Place the Lantern to claim it");
  await card(tab, "Lantern").click();
  await tab.click([-3, 0, 1]);

  await card(tab, "Floor").click();
  await tab.pointAt([1, 0, 1]);
  await tab.page.mouse.down();
  await tab.pointAt([3, 0, 3], 2);
  await tab.shows("4 pieces · 8 timber");
  await tab.keepScreenshot("cabin-floors");
  await tab.page.mouse.up();

  await card(tab, "Wall").click();
  await lay([1, 0.2, 0.3], [3, 0.2, 0.3]);
  await lay([0.3, 0.2, 1], [0.3, 0.2, 3]);
  await lay([3.7, 0.2, 1], [3.7, 0.2, 3]);
  await card(tab, "Bed").click();
  await tab.page.keyboard.press("r");
  await tab.click([1, 0.2, 1]);
  await tab.page.keyboard.press("r");
  await tab.page.keyboard.press("r");
  await tab.page.keyboard.press("r");
  await card(tab, "Doorway").click();
  await tab.click([1, 0.2, 3.7]);
  await card(tab, "Window").click();
  await tab.click([3, 0.2, 3.7]);
  await card(tab, "Roof").click();
  await tab.button("slate").click();
  await lay([1, 2, 0.04], [3, 2, 3]);

  await tab.shows("18 pieces", "240 timber");
  await tab.keepScreenshot("cabin-by-mouse");
  assert.deepEqual(await saved(), cabin);
});

test("the same cabin is built by touch, on a phone", async (t) => {
  const { tab, saved } = await play(t, "claims", [], phone);
  async function build(label, ...points) {
    await card(tab, label).tap();
    for (const point of points) {
      await tab.tap(point);
      await tab.button("Place").tap();
    }
  }
  const cells = (height) => [1, 3].flatMap((x) => [1, 3].map((z) => [x, height, z]));
  await build("Lantern", [-3, 0, 1]);
  await build("Floor", ...cells(0));
  for (const along of [1, 3]) {
    await build("Wall", [along, 0.2, 0.4], [0.4, 0.2, along], [3.6, 0.2, along]);
  }
  await tab.button("Rotate").tap();
  await build("Bed", [1, 0.2, 1]);
  for (let turns = 1; turns < 4; ++turns) {
    await tab.button("Rotate").tap();
  }
  await build("Doorway", [1, 0.2, 3.6]);
  await build("Window", [3, 0.2, 3.6]);
  await card(tab, "Roof").tap();
  await tab.button("slate").tap();
  await build("Roof", [1, 2, 0.05], [3, 2, 0.05], [1, 2, 3.95]);
  await tab.tap([3, 2, 3.95]);
  await tab.keepScreenshot("cabin-by-touch");
  await tab.button("Place").tap();

  await tab.button("Cancel").tap();
  await tab.shows("18 pieces", "240 timber");
  assert.deepEqual(await saved(), cabin);
});

test("pieces are moved, stored, taken out and demolished, and a camera drag does none of that", async (t) => {
  const { tab, saved } = await play(t, "claims", homestead);
  await tab.page.keyboard.press("m");
  await tab.click([1, 0.9, 3]);
  await tab.click([-1, 0.9, 5]);

  await tab.page.keyboard.press("v");
  await tab.click([1, 0.9, 1]);
  await tab.click([3, 0.9, 1]);
  await tab.page.keyboard.press("b");
  await tab.button("Chest ×2").click();
  await tab.keepScreenshot("storage");
  await tab.click([-1, 0, -1]);
  await tab.pointAt([1, 0, 1]);
  await tab.viewAfter(() => tab.holding("Alt", () => tab.drag([400, 200], [420, 200])));
  await tab.viewAfter(() => tab.drag([400, 200], [380, 200], "right"));
  await tab.button("Chest ×1").waitFor();

  await tab.page.keyboard.press("v");
  await tab.button("Demolish it").click();
  await tab.click([-1, 0.9, -1]);
  await tab.shows("275 timber");
  assert.deepEqual(await saved(), ["chest stored", "lantern -2,0,0 0", "table -1,0,2 0"]);
});

test("a claim is grey to a stranger, and green once its owner has made them a guest", async (t) => {
  const areas = ["closed", "add-only"].map((access, index) => ({
    op: "set_area",
    position: [8, 0, 4 * index],
    size: [4, 4],
    access,
  }));
  const { server, tab } = await play(t, "claims", [...homestead, ...areas]);
  const guest = await Tab.open(t, browser, server, { as: "<b>Bo", ...desk });
  await guest.page.keyboard.press("b");
  await card(guest, "Floor").click();
  const colorOf = (point) => guest.colorAt(guest.pixelOf(point));
  const [closed, road, grey] = [await colorOf([7, 0, 1]), await colorOf([7, 0, 3]), await colorOf([-5, 0, 3])];
  assert.ok(closed[0] > closed[1] && road[2] > road[0] + 30 && grey[1] < grey[0] + 35, `${closed} ${road} ${grey}`);
  await guest.pointAt([-1, 0, 3]);
  await guest.shows("This is Ada's land", "They can add you as a guest");
  await guest.keepScreenshot("areas");

  await tab.button("Guests").click();
  await tab.page.getByLabel("<b>Bo").click();
  await tab.keepScreenshot("guests");
  await guest.shows("You are now Ada's guest");
  await guest.page.getByText("This is Ada's land").waitFor({ state: "detached" });
  const green = await colorOf([-5, 0, 3]);
  assert.ok(green[1] > green[0] + 50, `${green}`);
  await guest.click([-1, 0, 3]);
  await tab.shows("5 pieces");
});

test("a key is rebound, a clash is reported, and the choice outlasts a reload", async (t) => {
  const { tab, saved } = await play(t, "sandbox", [{ op: "place_part", position: [-4, 1, 0] }]);
  await tab.page.keyboard.press("?");
  await tab.button("Change the key for rotate").click();
  await tab.page.keyboard.press("w");
  await tab.shows("W is already the key for fly forward");
  await tab.keepScreenshot("controls");
  await tab.button("Change the key for rotate").click();
  await tab.page.keyboard.press("y");

  await tab.page.reload();
  await tab.shows("Saved");
  await tab.page.keyboard.press("b");
  await card(tab, "Stairs").click();
  await tab.page.keyboard.press("r");
  await tab.page.keyboard.press("y");
  await tab.click([2, 0, 2]);
  await tab.shows("1 part", "1 piece");
  assert.ok((await saved()).includes("stairs 0,0,0 1"));
});

test("with the cursor captured, the aim is from the centre", async (t) => {
  const { tab, saved } = await play(t, "sandbox", [], { ...desk, view: [6, 13, 19, 6, 0, 6] });
  await card(tab, "Pillar").click();
  await tab.page.mouse.move(100, 200);
  await tab.page.keyboard.press("l");
  await tab.page.locator(".crosshair").waitFor();
  await tab.page.mouse.down();
  await tab.page.mouse.up();
  await tab.shows("1 piece");
  assert.deepEqual(await saved(), ["pillar 1,0,1 0"]);
});
