import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { run, scratch, serve } from "../support/program.js";
import { view } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

const vandal = "<b>Mal";
const block = (as, x, color) => ({ op: "place_part", as, position: [x, 2, 0], size: [4, 4, 4], color });

/** Ann has built three green blocks. Mal has taken the middle one away, and put down a yellow one. */
async function griefedWorld(t, options) {
  const world = scratch(t, "a.world");
  run(
    [
      ...["Ann", vandal].map((player) => ({ op: "join", player })),
      ...[-6, 0, 6].map((x) => block("Ann", x, "#20c020")),
      { op: "demolish", for: vandal, id: 2 },
      { ...block(vandal, 4, "#e0e020"), position: [4, 2, 8] },
    ],
    world,
  );
  const server = await serve(t, world);
  return {
    server,
    tab: await Tab.open(t, browser, server, { view, viewport: { width: 1100, height: 640 }, ...options }),
  };
}

const isGreen = ([red, green, blue]) => green > 1.5 * red && green > 1.5 * blue && red < 90;
const entriesOf = async (tab) => (await tab.page.locator(".entry > span").allInnerTexts()).map((text) => text.trim());

test("a member points at a gap to see who made it, and replays the building", async (t) => {
  const { tab } = await griefedWorld(t, { as: "Ann" });
  await tab.button("History").click();
  await tab.pointAt([0, 2, 2]);
  await tab.shows(`${vandal} removed a block`);
  assert.deepEqual(await entriesOf(tab), [`${vandal} removed a block`, "Ann placed a block"]);
  await tab.keepScreenshot("history-who");
  await tab.doubleClick([6, 2, 2]);
  await tab.page.getByText(`${vandal} removed a block`).waitFor({ state: "hidden" });
  assert.deepEqual(await entriesOf(tab), ["Ann placed a block"]);
  assert.doesNotMatch(await tab.page.locator("body").innerText(), /1 selected|Roll back/);

  await tab.page.getByRole("button", { name: "Replay", exact: true }).click();
  await tab.shows(`${vandal} placed a block`);
  const standing = async () => {
    const found = [];
    for (const x of [-6, 0, 6]) {
      found.push(isGreen(await tab.colorAt(tab.pixelOf([x, 4, 0]))));
    }
    return found;
  };
  for (const [moment, expected] of [
    ["3", [true, true, true]],
    ["1", [true, false, false]],
  ]) {
    await tab.field("Moment").fill(moment);
    assert.deepEqual(await standing(), expected, moment);
  }
  await tab.keepScreenshot("history-replay");
  await tab.page.getByRole("button", { name: "Play", exact: true }).click();
  await tab.shows(`${vandal} placed a block`);
  await tab.field("Moment").fill("0");
  await tab.button("Close").click();
  assert.deepEqual(await standing(), [true, false, true]);
});

test("an owner previews a rollback, confirms it, and takes it back", async (t) => {
  const { tab, server } = await griefedWorld(t);
  const stands = async () => (await server.run([2, 4].map((id) => ({ op: "get", id })))).map(({ ok }) => ok);
  await tab.button("History").click();
  await tab.button("Roll back").click();
  await tab.field("Player").selectOption({ label: vandal });
  await tab.shows("It would restore 2 objects.");
  const [red, green] = await tab.colorAt(tab.pixelOf([4, 4, 8]));
  const [gapRed, , gapBlue] = await tab.colorAt(tab.pixelOf([0, 4, 0]));
  assert.ok(red > 1.4 * green && gapBlue > gapRed + 15, `${[red, green, gapRed, gapBlue]}`);
  await tab.keepScreenshot("history-rollback");
  assert.deepEqual(await stands(), [false, true]);
  await tab.page.locator("button.primary").dblclick();
  await tab.answer(`Roll back ${vandal}?`, "Roll back");
  await tab.shows("Restored 2 objects", "It would restore no objects.");
  assert.deepEqual(await stands(), [true, false]);
  await tab.button("Who").click();
  await tab.button("Roll back").click();
  await tab.button("Take back the last rollback").click();
  await tab.button("Take back the last rollback").waitFor({ state: "hidden" });
  assert.deepEqual(await stands(), [false, true]);
});

test("a finger asks about a spot on a phone", async (t) => {
  const { tab } = await griefedWorld(t, { touch: true, viewport: { width: 390, height: 760 } });
  await tab.button("More").tap();
  await tab.button("History").tap();
  await tab.tap([4, 2, 10]);
  await tab.shows(`${vandal} placed a block`);
  await tab.keepScreenshot("history-phone");
});
