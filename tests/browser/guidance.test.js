import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { card, desk, homestead, playPieces } from "../support/pieces.js";
import { quietClaims, run, scratch, serve } from "../support/program.js";

// How a game explains itself to a new player.
const browser = await launch();
after(() => browser.close());

test("the claims' welcome and palette say that a lantern claims land, and a compass leads back to it", async (t) => {
  const { tab } = await playPieces(t, browser, "claims", [], { ...desk, isNewcomer: true });
  const welcome = tab.page.getByRole("complementary", { name: "Start building" });
  assert.match(await welcome.innerText(), /only on land that you have claimed.*place a Lantern/);
  await tab.page.getByText("Claims the circle round it for you").waitFor();
  await tab.keepScreenshot("welcome");
  await card(tab, "Lantern").click();
  await tab.click([3, 0, 3]);
  await tab.shows("Saved", "1 piece");
  const compass = tab.page.locator(".way-home");
  assert.equal(await compass.count(), 0);
  for (const [view, degrees] of [
    ["-37,20,23,-37,0,3", 90],
    ["3,20,63,3,0,43", 0],
  ]) {
    await tab.page.evaluate((hash) => location.assign(hash), `#view=${view}`);
    await tab.shows("32 away");
    await tab.settle();
    const turn = Number.parseFloat(await compass.locator("svg").evaluate(({ style }) => style.rotate));
    assert.ok(Math.cos(((turn - degrees) * Math.PI) / 180) > 0.99, `${turn}`);
  }
  await tab.keepScreenshot("way-home");
});

test("over the island's sea the ghost stays under the pointer, and says why it cannot stand", async (t) => {
  const { tab } = await playPieces(t, browser, "island", [], { ...desk, view: [5, 6, 12, 5, 0, 29] });
  await tab.pointAt([5.5, 0, 28.5]);
  await tab.shows("It must stand on dry land");
  assert.equal(await tab.page.getByText("Something is in the way").count(), 0);
  await tab.keepScreenshot("sea");
  await card(tab, "Deck").click();
  await tab.click([5.5, 0, 28.5]);
  await tab.shows("997 coins");
});

test("a visitor who was made a guest while away is told, and is offered building and the door", async (t) => {
  const game = quietClaims(t, { spawn: [1, 0, 5] });
  const world = scratch(t, "guest.world");
  const door = { op: "place", as: "Ada", piece: "door", cell: [0, 0, 1], turns: 1 };
  const guest = [
    { op: "join", player: "Vi", role: "visitor" },
    { op: "set_area", id: 2, guests: ["Vi"] },
  ];
  assert.ok(run([...homestead.slice(0, 3), door, ...guest], world, game).every(({ ok }) => ok));
  const tab = await Tab.open(t, browser, await serve(t, world, { game, words: ["--public"] }), { as: "Vi" });
  await tab.shows("Visiting", "You are now Ada's guest");
  await tab.page.locator(".door-prompt", { hasText: "Open" }).waitFor();
  assert.match(await tab.page.locator(".hint").innerText(), /B builds/);
  await tab.page.reload();
  await tab.shows("Saved");
  assert.equal(await tab.page.getByText("You are now Ada's guest").count(), 0);
});
