import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { eventually, plainGame, serveWorlds } from "../support/hosts.js";
import { Postgres } from "../support/postgres.js";
import { scratch } from "../support/program.js";

const browser = await launch();
after(() => browser.close());

const worldsOn = (tab) => tab.page.locator(".worlds strong").allTextContents();

test("a player starts a world by a double click, finds it again beside one they were invited to, and sees it go", async (t) => {
  const host = await serveWorlds(t, scratch(t, "worlds"), { words: ["--max-player-worlds", "100"] });
  const tab = await Tab.blank(t, browser, { expectedFault: /status of 40[49]/ });
  const invitation = await host.make("harbour");
  await tab.page.goto(host.url);
  await tab.shows("You can start 3 more worlds.");
  await tab.keepScreenshot("lobby-empty");
  await tab.field("The new world's name").fill("Harbour");
  await tab.button("Start").click();
  await tab.shows("There is a world by that name already. Pick another.");
  await tab.field("The new world's name").fill("Zoë's <b>Castle</b>!");
  await tab.shows("It will be at /w/zoes-b-castle-b/");
  await tab.field("The new world's name").fill("Zoë's Castle");
  await tab.button("Start").dblclick();
  await tab.field("Your name").waitFor();
  await tab.shows("This world is yours. You can invite others once you are in.");

  await tab.page.goBack();
  await tab.page.getByText("Yours, and waiting for you").click();
  await tab.field("Your name").fill("<i>Zoë</i>");
  await tab.button("Come in").click();
  await tab.shows("Saved");
  assert.equal(tab.page.url().split("#")[0], `${host.url}w/zoes-castle/`);
  await tab.comeIn(invitation, "Zoë");
  await tab.page.setViewportSize({ width: 1280, height: 720 });
  await tab.keepScreenshot("lobby-world");
  await tab.button("Your worlds").click();
  await tab.page.waitForURL(host.url);
  await tab.shows("<i>Zoë</i>", "You can start 2 more worlds.");
  assert.deepEqual(await worldsOn(tab), ["harbour", "zoes-castle"]);
  await tab.keepScreenshot("lobby");
  await tab.page.setViewportSize({ width: 360, height: 640 });
  await tab.keepScreenshot("lobby-phone");

  await tab.page.getByText("harbour").click();
  await tab.page.waitForURL(/harbour/);
  await tab.shows("Saved");
  await host.ask("DELETE", "worlds/harbour");
  await tab.shows("There is no world by this name. It may have been deleted.");
  await tab.keepScreenshot("lobby-deleted");
  await tab.page.getByRole("link", { name: "Your worlds" }).click();
  await tab.page.waitForURL(host.url);
  await tab.shows("zoes-castle");
  assert.deepEqual(await worldsOn(tab), ["zoes-castle"]);
});

test("a page whose world's process freezes carries on in another, with the edit that it made meanwhile", async (t) => {
  const [database, game] = [await Postgres.create(t), plainGame(t)];
  const [first, second] = await Promise.all([1, 2].map(() => serveWorlds(t, database.url, { game })));
  const link = await second.make("w");
  await first.partCount("w");
  const tab = await Tab.blank(t, browser);
  await tab.comeIn(link, "Ann", [0, 30, 30, 0, 0, 0]);
  await tab.page.keyboard.press("q");
  await tab.click([0, 0, 0]);
  await tab.shows("1 part", "Saved");

  process.kill(first.id, "SIGSTOP");
  await tab.click([10, 0, 0]);
  await eventually(async () => (await second.metric("trowel_open_worlds")) === 1);
  await tab.shows("2 parts", "Saved");
  assert.equal(await second.partCount("w"), 2);
});
