import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { quietClaims, root, run, scratch, serve, shared } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 1100, height: 720 };

test("the island's treasury buys a palm for a hillside, and its yard is closed", async (t) => {
  const server = await serve(t, scratch(t, "island.world"), { game: "island" });
  const tab = await Tab.open(t, browser, server, { view: [22, 20, 36, 5, 0, 12], viewport });
  await tab.page.keyboard.press("b");
  await tab.button(/^Palm/).click();
  await tab.pointAt([8.5, 2, 12.5]);
  await tab.shows("Nobody builds here", "1,000 coins");
  await tab.keepScreenshot("island");
  await tab.click([7.5, 2, 16.5]);
  await tab.shows("970 coins");
  await tab.page.keyboard.press("v");
  await tab.settle();
  assert.equal(await tab.button("Demolish it").count(), 0);
});

test("the claims' road takes posts and nothing else", async (t) => {
  const server = await serve(t, scratch(t, "claims.world"), { game: quietClaims(t) });
  const tab = await Tab.open(t, browser, server, { view: [-2, 11, 16, -8, 0, -2], viewport });
  await tab.page.keyboard.press("b");
  await tab.button(/^Chest/).click();
  await tab.pointAt([1, 0, -1]);
  await tab.shows("Posts only on the road");
  await tab.keepScreenshot("claims");
  await tab.button(/^Post/).click();
  await tab.click([1, 0, -1]);
  await tab.shows("296 timber");
});

const kit = shared("kits/prototype-bits");

test("a real kit's glTF models draw in one batch each", { skip: kit.skip }, async (t) => {
  const game = scratch(t, "kit");
  cpSync(join(root, "tests", "games", "kit"), game, { recursive: true });
  cpSync(kit.path, game, { recursive: true });
  const place = (piece, cell, turns = 0, variant = undefined) => ({ op: "place", piece, cell, turns, variant });
  const world = scratch(t, "kit.world");
  const house = [
    ...[0, 1, 2].flatMap((x) => [place("floor", [x, 0, 0]), place("floor", [x, 0, 1]), place("wall", [x, 0, 0], 3)]),
    place("wall", [0, 0, 0], 0, "red"),
    place("window", [0, 0, 1]),
    place("doorway", [0, 0, 1], 1),
    place("door", [2, 0, 1], 2),
    place("stairs", [2, 0, 0], 3),
    place("slope", [-2, 0, 1]),
    place("floor", [1, 1, 0]),
    place("pillar", [1, 1, 0]),
    place("table", [1, 0, 1]),
    place("barrel", [2, 0, 2]),
  ];
  assert.ok(run(house, world, game).every((answer) => answer.ok));
  const server = await serve(t, world, { game });
  const tab = await Tab.open(t, browser, server, { view: [15, 15, 27, 3, 0, 8], viewport });
  const [, green, blue] = await tab.colorAt(tab.pixelOf([10, 0.8, 10]));
  const [, grassGreen, grassBlue] = await tab.colorAt(tab.pixelOf([14, 0, 10]));
  assert.ok(Math.abs(green - grassGreen) + Math.abs(blue - grassBlue) > 30, "the barrel shows");

  const drawsOfAFrame = async () => {
    const before = await tab.meter();
    await tab.page.evaluate(() => document.querySelector("canvas").dispatchEvent(new Event("webglcontextrestored")));
    return (await tab.meter()).draws - before.draws;
  };
  const draws = await drawsOfAFrame();
  assert.ok(draws >= 10);
  await tab.page.keyboard.press("b");
  await tab.button("Wall").click();
  await tab.button("green").click();
  await tab.pointAt([4.3, 0, 10]);
  await tab.keepScreenshot("kit");
  await tab.page.mouse.down();
  await tab.page.mouse.up();
  await tab.page.keyboard.press("b");
  await tab.shows("20 pieces", "Saved");
  assert.equal(await drawsOfAFrame(), draws);
});
