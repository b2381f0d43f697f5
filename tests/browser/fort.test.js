import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { scratch, serve } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 1280, height: 900 };

async function put(tab, label, ...points) {
  await tab.field("Search the pieces").fill(label);
  await tab.page
    .getByRole("group", { name: "Palette" })
    .getByRole("button", { name: new RegExp(`^${label}`) })
    .first()
    .click();
  for (const point of points) {
    await tab.click(point);
  }
}

async function playersPieces(server) {
  const [{ ids }] = await server.run([{ op: "find", low: [-12, -9, 14], high: [12, 30, 26] }]);
  const answers = await server.run(
    ids.flatMap((id) => [
      { op: "get", id },
      { op: "support", id },
    ]),
  );
  const pieces = ids.map((id, index) => ({ id, ...answers[2 * index].object, support: answers[2 * index + 1].value }));
  return pieces.filter(({ placed_by }) => placed_by !== null);
}

test("a hut is built by sockets, upgraded, repaired and brought down by mouse", async (t) => {
  const server = await serve(t, scratch(t, "fort.world"), { game: "fort" });
  const tab = await Tab.open(t, browser, server, { viewport, view: [1, 11.3, 32.5, -4, -0.2, 15.5] });
  await tab.page.keyboard.press("b");
  await put(tab, "Timber foundation", [-5, 0.3, 15.5]);
  await tab.shows("247 pieces", "Saved");
  const [
    {
      position: [x, y, z],
    },
  ] = await playersPieces(server);
  const at = (right, high, near) => [x + right, y + high, z + near];
  await put(tab, "Timber triangle foundation", at(1.3, 1, 0));
  await put(tab, "Timber steps", at(0, 1, 1.3));
  await put(tab, "Timber wall", at(0, 1, -1.3));
  await put(tab, "Timber window", at(-1.2, 1, 0));
  await put(tab, "Timber floor", at(0, 3.7, -1.38));
  await put(tab, "Timber wall", at(0, 4, -1.1));
  await tab.pointAt(at(0, 4, 1.2));
  await tab.keepScreenshot("fort-ghost");
  await tab.click(at(0, 4, 1.2));
  await tab.shows("Saved");
  const built = await playersPieces(server);
  assert.deepEqual(
    built.map(({ piece, support }) => `${piece.replace("timber_", "")} ${support}`),
    [
      "foundation 100",
      "triangle_foundation 100",
      "steps 100",
      "wall 85",
      "window 85",
      "floor 65",
      "wall 70",
      "wall 70",
    ],
  );

  const upperWall = at(0.9, 5.2, 1.62);
  await tab.page.keyboard.press("Escape");
  await server.run([{ op: "damage", id: built[7].id, amount: 150 }]);
  await tab.pointAt(upperWall);
  await tab.shows("50 / 200");
  await tab.keepScreenshot("fort-damage");
  await tab.page.keyboard.press("[");
  await tab.shows("Repair for 5 wood");
  await tab.doubleClick(upperWall);
  await tab.shows("It needs no repair", "200 / 200");
  await tab.page.keyboard.press("]");
  await tab.shows("Stone wall for 8 stone");
  await tab.keepScreenshot("fort-upgrade");
  await tab.doubleClick(upperWall);
  await tab.shows("500 / 500", "Saved");

  const [, , blue] = await tab.colorAt(tab.pixelOf(at(2.2, 1, 0)));
  await tab.holding("-", async () => assert.ok((await tab.colorAt(tab.pixelOf(at(2.2, 1, 0))))[2] > blue + 40));

  // The back wall touches the triangle at a corner, and would hang on that.
  await tab.page.keyboard.press("v");
  await tab.click(at(2.2, 1, 0));
  await tab.pointAt(at(0.6, 1, 0.9));
  await tab.shows("This brings down 5 pieces");
  await tab.keepScreenshot("fort-removal");
  await tab.click(at(0.6, 1, 0.9));
  await tab.keepScreenshot("fort-collapse");
  await tab.shows("Saved");
  assert.equal((await playersPieces(server)).length, 1);
  await tab.page.keyboard.press("Control+z");
  await tab.shows("253 pieces", "Saved");
});

test("a piece is upgraded by finger, and the catapult's shot is seen to land", async (t) => {
  const server = await serve(t, scratch(t, "fort.world"), { game: "fort" });
  const phone = await Tab.open(t, browser, server, {
    as: "Ada",
    touch: true,
    viewport: { width: 390, height: 780 },
    view: [0, 9, 22, 0, 0, 6],
  });
  const [{ id }] = await server.run([{ op: "place", piece: "timber_foundation", position: [0, 0, 6], for: "Ada" }]);
  await phone.tool("Upgrade").tap();
  await phone.tap([0, 1, 6]);
  await phone.shows("Stone foundation for 12 stone");
  await phone.keepScreenshot("fort-phone");
  assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await phone.page.getByRole("region", { name: "Touch controls" }).getByRole("button", { name: "Upgrade" }).tap();
  await phone.shows("Saved");
  assert.equal((await server.run([{ op: "get", id }]))[0].object.piece, "stone_foundation");

  const desk = await Tab.open(t, browser, server, { viewport, view: [0, 7, 22, 3, 2, 0] });
  await desk.pointAt([2, 1, 11.5]);
  await desk.page.locator(".object-prompt", { hasText: "Fire" }).waitFor();
  await desk.keepScreenshot("fort-catapult");
  await desk.page.keyboard.press("u");
  await desk.page.getByText(/A hit, but it holds|catapult brings down/).waitFor();
});
