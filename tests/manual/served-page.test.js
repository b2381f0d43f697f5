import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { launch, Tab } from "../support/browser.js";
import { gameWith, root, scratch, serve } from "../support/program.js";

const page = scratch({ after }, "page");
await build({ root: join(root, "examples/served"), base: "./", build: { outDir: page }, logLevel: "error" });
const browser = await launch();
after(() => browser.close());

async function comeIn(t, server) {
  const tab = await Tab.blank(t, browser);
  tab.page.on("dialog", (dialog) => dialog.accept("Ann"));
  await tab.page.goto(server.link);
  await tab.page.getByText("W A S D walk").waitFor();
  return tab;
}

test("the served example walks and builds in the fort, and comes back after a kill", async (t) => {
  const [world, options] = [scratch(t, "a.world"), { game: "fort", words: ["--page", page] }];
  const server = await serve(t, world, options);
  const tab = await comeIn(t, server);
  const ask = async (operation) => (await server.run([operation]))[0];
  const depth = async () => (await ask({ op: "get_player", player: "Ann" })).position?.[2];
  await tab.shows("200 wood");
  await tab.page.keyboard.down("s");
  while (!((await depth()) > 15)) {
    await tab.settle();
  }
  await tab.page.keyboard.up("s");

  const { pieces } = await ask({ op: "stats" });
  await tab.page.getByRole("group", { name: "Palette" }).getByRole("button").first().click();
  await tab.page.mouse.click(200, 380);
  await tab.page.getByText("200 wood").waitFor({ state: "detached" });
  await tab.page.mouse.move(380, 170);
  await tab.page.locator(".ghost-label.refused").waitFor();
  await tab.page.locator(".shelf img").first().waitFor();
  await tab.keepScreenshot("served");
  assert.equal((await ask({ op: "stats" })).pieces, pieces + 1);

  await server.stop("SIGKILL");
  await tab.shows("Reconnecting…");
  await serve(t, world, { ...options, port: server.port });
  await tab.page.getByText("W A S D walk").waitFor();
});

test("a game's own avatar is drawn, and a piece with a view is handed to it for as long as it stands", async (t) => {
  const vane =
    'view = "spinning"\nparts = [{ size = [6, 6, 0.1], offset = [0, 3, 0], color = "#ff00ff", material = "neon" }]';
  const game = gameWith(t, { "game.toml": `[pieces.vane]\n${vane}` });
  const server = await serve(t, scratch(t, "a.world"), { game, words: ["--page", page] });
  const [{ id }] = await server.run([{ op: "place", piece: "vane", cell: [-1, 0, -4] }]);
  const tab = await comeIn(t, server);
  const seesVane = async (wanted) => {
    for (let seen = !wanted; seen !== wanted; ) {
      const [red, green] = await tab.colorAt([440, 150]);
      seen = red > 1.5 * green;
    }
  };
  for (const wanted of [true, false, true]) {
    await seesVane(wanted);
  }
  const [, green, blue] = await tab.colorAt([385, 430]);
  assert.ok(blue > green, "the pawn is wider at its foot than a usual figure");
  await tab.keepScreenshot("served-vane");
  await server.run([{ op: "demolish", id }]);
  await tab.page.waitForTimeout(1000);
  for (let look = 0; look < 5; ++look) {
    const [red, green] = await tab.colorAt([350, 150]);
    assert.ok(red < 1.5 * green);
  }
});
