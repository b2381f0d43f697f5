import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { quietClaims, root, scratch, serve } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

const view = [10, 12, 22, 4, 0, 2];
const viewport = { width: 1100, height: 720 };
const tree = [3, 1.9, 3];

async function serveOrchard(t) {
  const server = await serve(t, scratch(t, "orchard.world"), { game: join(root, "tests", "games", "orchard") });
  await server.run([{ op: "place", piece: "tree", cell: [1, 0, 1] }]);
  return server;
}

const scriptFilesOf = (tab) =>
  tab.page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /lua/.test(name)).length);

test("the ghost has the script's line, and a verb goes by its key", async (t) => {
  const tab = await Tab.open(t, browser, await serveOrchard(t), { view, viewport });
  assert.ok((await scriptFilesOf(tab)) > 0);
  await tab.pointAt(tree);
  await tab.page.locator(".object-prompt", { hasText: /fruit\s*3.*Pick/is }).waitFor();
  await tab.keepScreenshot("verb");
  for (const apples of [12, 14, 16]) {
    await tab.page.keyboard.press(await tab.page.locator(".object-prompt kbd").innerText());
    await tab.shows(`${apples} apples`);
  }
  await tab.shows("<b>That was the last</b>");
  await tab.button("Count apples").click();
  await tab.shows("You have 16");
  await tab.page.keyboard.press("b");
  await tab.button(/^Basket/).click();
  assert.equal(await tab.button(/^Tree/).count(), 0);
  await tab.pointAt([13, 0, 2]);
  await tab.shows("That is the neighbour's field");
  await tab.keepScreenshot("script-ghost");
});

test("a verb goes by a finger", async (t) => {
  const tab = await Tab.open(t, browser, await serveOrchard(t), {
    view,
    touch: true,
    viewport: { width: 400, height: 760 },
  });
  await tab.tap(tree);
  await tab.button(/^Pick$/).tap();
  await tab.shows("12 apples");
  await tab.keepScreenshot("verb-phone");
});

test("a name tag takes its team's colour", async (t) => {
  const server = await serveOrchard(t);
  const tab = await Tab.open(t, browser, server, { view, viewport });
  const bob = await Tab.open(t, browser, server, { as: "Bob", view });
  await bob.pointAt([0, 0, 0]);
  await server.run([{ op: "set_team", player: "Bob", team: "south" }]);
  await tab.page.waitForFunction(
    () => document.querySelector(".name-tags bdi")?.style.getPropertyValue("--player") === "rgb(59,118,214)",
  );
  await tab.keepScreenshot("teams");
});

test("a tree of the claims is chopped", async (t) => {
  const server = await serve(t, scratch(t, "claims.world"), { game: quietClaims(t, { reach: 100 }) });
  const [{ ids }] = await server.run([{ op: "find", piece: "tree" }]);
  const [bounds] = await server.run([{ op: "bounds", id: ids[0] }]);
  const [x, y, z] = bounds.low.map((low, axis) => (low + bounds.high[axis]) / 2);
  const tab = await Tab.open(t, browser, server, { view: [x + 10, 8, z + 16, x, 2, z], viewport });
  await tab.pointAt([x, y + 1, z]);
  await tab.page.keyboard.press(await tab.page.locator(".object-prompt kbd").innerText());
  await tab.shows("305 timber");
  await tab.keepScreenshot("chop");
});

test("a game with no script fetches nothing of Lua's", async (t) => {
  const tab = await Tab.open(t, browser, await serve(t, scratch(t, "a.world")));
  assert.equal(await scriptFilesOf(tab), 0);
});
