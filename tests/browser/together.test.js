import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { partCount, run, scratch, serve } from "../support/program.js";
import { openSandbox, view } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

async function serveEmpty(t, options) {
  const world = scratch(t, "shared.world");
  run([], world);
  return serve(t, world, options);
}

const rowOf = (tab, name) => tab.page.getByRole("group", { name, exact: true });

test("the owner comes in by the printed link, invites a member, makes them a visitor and removes them", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const server = await serveEmpty(t);
  const [owner, guest] = [await Tab.blank(t, browser), await Tab.blank(t, browser)];
  await guest.page.goto(server.url);
  await guest.shows("This world is private. Ask its owner for a link, or if that is you, run trowel link.");
  await owner.comeIn(server.link, "Olive", view);
  assert.doesNotMatch(owner.page.url(), /key=/);
  await owner.button("Players").click();
  await owner.button("Make an invite link").click();
  const link = await owner.field("Invite link").inputValue();
  await owner.button("Renew the link").click();
  await owner.answer("Renew the invite link?", "Cancel");

  await guest.page.goto(link);
  await guest.field("Your name").pressSequentially("olive\n");
  await guest.shows("Somebody here has that name. Pick another, or if it is you, ask the owner for your own link.");
  await guest.keepScreenshot("naming");
  await guest.comeIn(link, name, view);
  await guest.page.reload();
  await guest.shows("Saved", name);
  await guest.page.keyboard.press("q");
  await guest.click([0, 0, 0]);
  await owner.shows("1 part");
  await owner.keepScreenshot("invite");

  await rowOf(owner, name).getByLabel("Role").selectOption("owner");
  await owner.answer(`Make ${name} an owner?`, "Cancel");
  assert.equal(await rowOf(owner, name).getByLabel("Role").inputValue(), "member");
  await rowOf(owner, name).getByLabel("Role").selectOption("visitor");
  await guest.pointAt([6, 0, 0]);
  await guest.shows("Visiting", "Visitors may not build");
  await owner.button("Remove from the world").dblclick();
  await owner.keepScreenshot("removing");
  await owner.answer(`Remove ${name}?`, "Remove");
  await guest.shows("The owner has removed you from this world.");
  await guest.keepScreenshot("removed");

  await owner.page.reload();
  await owner.button("Players").click();
  assert.equal(await owner.field("Invite link").inputValue(), link);
  await owner.button("Let back in").click();
  await owner.shows("Saved");
  await guest.button("Reload").click();
  await guest.shows("Saved", "1 part");
});

test("a public room takes a visitor on a phone, even one whose link is dead", async (t) => {
  const server = await serveEmpty(t, { words: ["--public"] });
  const tab = await Tab.blank(t, browser, { viewport: { width: 390, height: 780 }, touch: true });
  await tab.page.goto(`${server.url}#key=old`);
  await tab.button("Come in as a visitor").tap();
  await tab.field("Your name").fill("Vic");
  await tab.keepScreenshot("visitor-naming");
  await tab.button("Come in").tap();
  await tab.shows("Saved", "Visiting");
});

test("another builder shows with their name, their ghost, and their drag before it is let go", async (t) => {
  const { server, tab } = await openSandbox(t, browser, [{ position: [-8, 1, 0], size: [4, 2, 4], protected: false }]);
  const ada = await Tab.open(t, browser, server, { as: "Ada", view });
  const expectChangeAt = async (point, action) => {
    const before = `${await tab.colorAt(tab.pixelOf(point))}`;
    await action();
    const [x] = tab.pixelOf(point);
    await tab.page.waitForFunction((x) => {
      const tag = document.querySelector(".name-tags bdi")?.getBoundingClientRect();
      return tag !== undefined && Math.abs(tag.x + tag.width / 2 - x) < 12;
    }, x);
    assert.notEqual(`${await tab.colorAt(tab.pixelOf(point))}`, before);
  };
  await ada.page.keyboard.press("q");
  await expectChangeAt([8, 1, 0], () => ada.pointAt([8, 0, 0]));
  await tab.shows("Ada", "1 part");
  await ada.page.keyboard.press("Escape");
  await ada.pointAt([-8, 2, 0]);
  await ada.page.mouse.down();
  await expectChangeAt([0, 1, 8], () => ada.pointAt([0, 2, 8], 3));
  await tab.keepScreenshot("dragging-together");
  await ada.page.close();
  await tab.page.getByText("Ada").waitFor({ state: "detached" });
});

test("edits that the server never answered outlast its death, and are saved once", async (t) => {
  const { world, server, tab } = await openSandbox(t, browser, []);
  await tab.page.keyboard.press("q");
  process.kill(server.id, "SIGSTOP");
  await tab.click([0, 0, 0]);
  await tab.click([6, 0, 0]);
  // The socket stays open, so the page has only the silence to go by.
  await tab.shows("2 parts", "Reconnecting…", "2 edits will be saved once it is back. Keep this page open.");
  await tab.keepScreenshot("outage");
  await server.stop("SIGKILL");
  const again = await serve(t, world, { port: server.port });
  await tab.shows("Saved", "2 parts");
  await again.stop("SIGKILL");
  assert.equal(partCount(world), 2);

  await serveEmpty(t, { port: server.port, words: ["--public"] });
  await tab.shows("Another world is here now.");
});

test("a page holds what is near its camera, counts the rest, and starts where the building is", async (t) => {
  const red = { size: [8, 8, 8], color: "#ff0000" };
  const parts = [
    { position: [50_000, 4, 0], ...red },
    { position: [0, 4, 0], ...red },
  ];
  const { tab } = await openSandbox(t, browser, parts, { view: undefined });
  await tab.page.waitForURL(/view=/);
  assert.ok(Math.abs(tab.view().target.x - 50_000) < 1);
  await tab.page.keyboard.press("Control+a");
  await tab.shows("2 parts", "1 selected");
  await tab.page.goto(`${tab.page.url().split("#")[0]}#view=${view}`);
  for (let tries = 0; tries < 300 && !(await tab.status()).includes("2 selected"); tries += 1) {
    await tab.page.keyboard.press("Control+a");
  }
  await tab.shows("2 selected");
});

test("a page whose browser is signed out from the command line is put out", async (t) => {
  const { server, tab } = await openSandbox(t, browser, []);
  const link = server.newLink("--sign-out");
  await tab.shows("This page has left the room");
  await Promise.all([tab.page.waitForEvent("load"), tab.page.goto(link)]);
  await tab.shows("Saved");
});

test("another player's link asks before it takes the place of who is signed in", async (t) => {
  const { server, tab } = await openSandbox(t, browser, []);
  await server.cookieOf("Ada");
  await Promise.all([tab.page.waitForEvent("load"), tab.page.goto(server.newLink("--player", "ada"))]);
  await tab.shows("This browser is Olive here. The link would sign it in as Ada instead.");
  await tab.keepScreenshot("switching");
  await Promise.all([tab.page.waitForEvent("load"), tab.button("Switch").click()]);
  await tab.shows("Saved", "Ada");
});

test("a page whose WebSocket is refused says why, and gets in once it can", async (t) => {
  const server = await serveEmpty(t);
  const tab = await Tab.blank(t, browser);
  await tab.page.addInitScript(() => {
    window.RealWebSocket = WebSocket;
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(new URL("healthz", address));
      }
    };
  });
  await tab.page.goto(server.link);
  await tab.field("Your name").fill("Olive");
  await tab.button("Come in").click();
  await tab.shows("Waiting to get in", "The WebSocket did not get through. A proxy must pass on the Upgrade header.");
  await tab.keepScreenshot("hindered");
  await tab.page.evaluate(() => Object.assign(window, { WebSocket: window.RealWebSocket }) && undefined);
  await tab.shows("Saved");
});
