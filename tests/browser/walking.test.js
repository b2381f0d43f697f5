import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { objectsIn, quietClaims, run, scratch, serve } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

/** With a short reach, and the spawn before the cabin's door. */
function homestead(t) {
  const game = quietClaims(t, { spawn: [1, 0, 7], outside: "private", reach: 4 });
  const place = (piece, cell, turns = 0) => JSON.stringify({ op: "place", piece, cell, turns });
  const cabin = [0, -1, -2].flatMap((z) => [
    ...[place("floor", [0, 0, z]), place("roof", [0, 1, z])],
    ...[place("wall", [0, 0, z], 0), place("window", [0, 0, z], 2)],
  ]);
  const lines = [place("door", [0, 0, 0], 1), place("chest", [0, 0, -2]), place("wall", [0, 0, -2], 3), ...cabin];
  writeFileSync(join(game, "starter.jsonl"), lines.join("\n"));
  return game;
}

/** It is framed from the side at first, so the view is turned until the way ahead is -z. */
async function faceTheCabin(tab) {
  const pixels = Math.atan2(20, 34) / 0.006;
  await tab.drag([300, 200], [300 + Math.round(pixels), 200], "right");
}

test("a player walks up to a cabin, opens its door, and walks in to what was out of reach", async (t) => {
  const game = homestead(t);
  const world = scratch(t, "cabin.world");
  const server = await serve(t, world, { game });
  const tab = await Tab.open(t, browser, server);
  await tab.page.getByRole("button", { name: "Walk", pressed: true }).waitFor();
  await faceTheCabin(tab);
  await tab.page.mouse.move(700, 300);
  await tab.holding("w", () => tab.page.locator(".door-prompt", { hasText: "Open" }).waitFor());
  await tab.keepScreenshot("at-the-door");
  await tab.page.keyboard.press("e");
  await tab.page.locator(".door-prompt", { hasText: "Shut" }).waitFor();
  await tab.holding("w", () => tab.page.locator(".door-prompt", { hasText: "Shut" }).waitFor({ state: "detached" }));
  // The chest stops it, at the far end.
  await tab.holding("w", () => tab.page.waitForTimeout(2000));
  await tab.keepScreenshot("in-the-cabin");
  await tab.page.keyboard.press("z");
  await tab.drag([400, 200], [400, 260], "right");
  await tab.page.keyboard.press("v");
  await tab.page.mouse.move(400, 400);
  await tab.keepScreenshot("first-person");
  await tab.page.mouse.click(400, 400);
  await tab.shows("14 pieces", "Saved");
  await server.stop("SIGTERM");
  const [door, chest] = objectsIn(world, 2, game);
  assert.deepEqual([door.open, chest.stored], [true, true]);
});

test("an edit that is on its way when the server is killed is saved, 16 away from the spawn", async (t) => {
  const game = quietClaims(t, { spawn: [1, 0, 7], outside: "private", reach: 4 });
  writeFileSync(join(game, "starter.jsonl"), JSON.stringify({ op: "place", piece: "chest", cell: [0, 0, -6] }));
  const world = scratch(t, "far.world");
  const server = await serve(t, world, { game });
  const tab = await Tab.open(t, browser, server);
  await tab.page.getByRole("button", { name: "Walk", pressed: true }).waitFor();
  await faceTheCabin(tab);
  await tab.page.mouse.move(700, 300);
  // The chest stops it.
  await tab.holding("w", () => tab.page.waitForTimeout(8000));
  await tab.page.keyboard.press("z");
  await tab.drag([400, 200], [400, 260], "right");
  await tab.page.keyboard.press("v");
  await tab.page.mouse.move(400, 400);
  await tab.settle();
  process.kill(server.id, "SIGSTOP");
  await tab.page.mouse.click(400, 400);
  await tab.shows("1 edit will be saved once it is back. Keep this page open.");
  await server.stop("SIGKILL");
  const again = await serve(t, world, { game, port: server.port });
  await tab.shows("Saved");
  await again.stop("SIGKILL");
  assert.equal(objectsIn(world, 1, game)[0].stored, true);
});

test("the free camera does not extend the reach, and another's character is in the way", async (t) => {
  const server = await serve(t, scratch(t, "reach.world"), { game: homestead(t) });
  const owner = await Tab.open(t, browser, server, { view: [8, 7, 16, 1, 0, 6] });
  await owner.page.keyboard.press("b");
  await owner.button(/^Chest/).click();
  await owner.pointAt([7, 0, 3]);
  await owner.page.locator(".ghost-label.refused", { hasText: /far|reach|range/i }).waitFor();
  const guest = await Tab.open(t, browser, server, { as: "Gus" });
  await owner.page.locator(".name-tags bdi", { hasText: "Gus" }).waitFor();
  await owner.pointAt([1, 0, 9]);
  await owner.shows("A character stands there");
  await owner.keepScreenshot("two-characters");
  await guest.page.close();
  await owner.page.locator(".ghost-label").waitFor({ state: "detached" });
});

test("on a phone, the stick walks, the button jumps, and the door has a button", async (t) => {
  const server = await serve(t, scratch(t, "phone.world"), { game: homestead(t) });
  const tab = await Tab.open(t, browser, server, { touch: true, viewport: { width: 390, height: 760 } });
  const devTools = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...points) =>
    devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  const { x, y, width } = await tab.page.getByRole("application", { name: "Walk" }).boundingBox();
  const middle = [x + width / 2, y + width / 2];
  await touch("touchStart", [60, 220]);
  // In steps, as a finger moves. A browser that took the drag for scrolling would pass on only the first.
  for (const x of [80, 100, 125, 149]) {
    await touch("touchMove", [x, 220]);
    await tab.settle();
  }
  await touch("touchEnd");
  await touch("touchStart", middle);
  await touch("touchMove", [middle[0], middle[1] - 50]);
  await tab.button("Open").waitFor();
  await tab.keepScreenshot("phone-on-foot");
  await touch("touchEnd");
  await tab.button("Open").tap();
  await tab.button("Shut").waitFor();
  await tab.page.waitForTimeout(2000);
  const { draws } = await tab.meter();
  await tab.button("Jump").tap();
  await tab.page.waitForFunction((before) => window.meter.draws > before, draws);
});

test("in the sandbox a character appears where the camera looks, and a loose part is seen to fall", async (t) => {
  const world = scratch(t, "loose.world");
  const ledge = { op: "place_part", position: [0, 5, 0], size: [4, 1, 4] };
  run([ledge, { op: "place_part", position: [0, 6.5, 0], color: "#ff0000", material: "mud", anchored: false }], world);
  const server = await serve(t, world);
  const tab = await Tab.open(t, browser, server, { view: [0, 6, 30, 0, 0, 6] });
  const isRedAt = async (point) => {
    const [red, green] = await tab.colorAt(tab.pixelOf(point));
    return red > 2 * green;
  };
  assert.deepEqual([await isRedAt([0, 6.5, 1]), await isRedAt([0, 1, 1])], [true, false]);
  await tab.click([1.6, 5, 2]);
  await tab.page.keyboard.press("Delete");
  for (const deadline = Date.now() + 60_000; !(await isRedAt([0, 1, 1])); ) {
    assert.ok(Date.now() < deadline);
  }
  assert.equal(await isRedAt([0, 6.5, 1]), false);

  await tab.viewAfter(() => tab.page.keyboard.press("o"));
  const { eye } = await tab.viewAfter(() => tab.holding("w", () => tab.page.waitForTimeout(3000)));
  await tab.keepScreenshot("sandbox-on-foot");
  // The fallen part stops it at z = 1.5, and the camera is four heights behind.
  assert.ok(Math.abs(eye.z - 11.2) < 0.5, `${eye.z}`);
});

test("the claims start on foot among villagers, and a key shows their navmesh", async (t) => {
  const server = await serve(t, scratch(t, "claims.world"), { game: "claims" });
  const tab = await Tab.open(t, browser, server);
  await tab.page.getByRole("button", { name: "Walk", pressed: true }).waitFor();
  const { draws } = await tab.meter();
  await tab.page.waitForFunction((before) => window.meter.draws > before + 30, draws);
  await tab.keepScreenshot("claims-on-foot");
  const [, , blue] = await tab.colorAt([650, 400]);
  await tab.page.keyboard.press("y");
  for (const deadline = Date.now() + 60_000; (await tab.colorAt([650, 400]))[2] < blue + 25; ) {
    assert.ok(Date.now() < deadline);
  }
  await tab.keepScreenshot("navmesh");
});
