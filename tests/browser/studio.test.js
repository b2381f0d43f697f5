import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { scratch, serve } from "../support/program.js";
import { openSandbox } from "../support/sandbox.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 1100, height: 680 };
const block = (x, more = {}) => ({ position: [x, 1, 0], ...more });
const castle = [
  block(-6, { name: "<b>Door" }),
  ...[-2, 2, 6].map((x) => block(x, { color: "#e02020" })),
  { op: "group", ids: [1, 2], name: "Tower" },
  { op: "group", ids: [1, 2, 3], name: "Castle", nest: true },
];
const row = (tab, name) => tab.page.getByRole("treeitem", { name, exact: true });
const brightness = ([red, green, blue]) => red + green + blue;

async function namesOf(server, tab, id) {
  await tab.settle();
  await tab.shows("Saved");
  const [{ groups }] = await server.run([{ op: "groups", id }]);
  return groups.map(({ name }) => name).join("/");
}

test("the explorer follows clicks, and renames, regroups, hides and searches by pointer", async (t) => {
  const { server, tab } = await openSandbox(t, browser, castle, { viewport });
  await tab.button("Explorer").click();
  await tab.click([-2, 2, 0]);
  await row(tab, "Castle").and(tab.page.locator("[aria-selected=true]")).waitFor();
  await tab.click([-2, 2, 0]);
  await row(tab, "Tower").dblclick();
  await tab.field("New name").fill("Spire");
  await tab.page.keyboard.press("Enter");
  assert.equal(await namesOf(server, tab, 1), "Castle/Spire");

  await row(tab, "Block").last().dragTo(row(tab, "Spire"));
  assert.equal(await namesOf(server, tab, 4), "Castle/Spire");
  await tab.keepScreenshot("explorer");

  const pixel = tab.pixelOf([6, 2, 0]);
  const [red, green] = await tab.colorAt(pixel);
  assert.ok(red > 2 * green);
  await row(tab, "Spire").getByRole("button", { name: "Hide" }).click();
  const [redAfter, greenAfter] = await tab.colorAt(pixel);
  assert.ok(redAfter < greenAfter);

  await tab.field("Search the explorer").fill("<B>");
  await row(tab, "Block").first().waitFor({ state: "detached" });
  await row(tab, "<b>Door").waitFor();
  assert.equal(await tab.page.getByRole("treeitem").count(), 3);
});

test("the explorer works by keyboard alone", async (t) => {
  const { server, tab } = await openSandbox(t, browser, castle, { viewport });
  await tab.button("Explorer").click();
  await tab.page.getByRole("tree").focus();
  const press = async (...keys) => {
    for (const key of keys) {
      await tab.page.keyboard.press(key);
      await tab.settle();
    }
  };
  await press("ArrowRight", "ArrowRight", "F2");
  await tab.page.keyboard.type("Keep");
  await press("Enter", "End", "m", "Home", "ArrowDown", "Enter");
  assert.equal(await namesOf(server, tab, 4), "Castle/Keep");
  const [{ object }] = await server.run([{ op: "get", id: 4 }]);
  assert.deepEqual(object.position, [6, 1, 0]);
});

test("an owner brings the night, and a light that is switched on lights the ground near it alone", async (t) => {
  const { tab } = await openSandbox(t, browser, [{ position: [-8, 2, 0], size: [1, 1, 1] }], {
    viewport,
    unfolded: true,
  });
  const [near, far] = [tab.pixelOf([-5.5, 0, 2.5]), tab.pixelOf([6.5, 0, -14.5])];
  const byDay = brightness(await tab.colorAt(near));
  await tab.button("Time of day").click();
  await tab.button("Night").click();
  await tab.button("Time of day").click();
  const [nearAtNight, farAtNight] = [brightness(await tab.colorAt(near)), brightness(await tab.colorAt(far))];
  assert.ok(nearAtNight < byDay / 2);

  await tab.click([-8, 2.5, 0]);
  await tab.page.getByRole("checkbox", { name: "Light" }).click();
  assert.ok(brightness(await tab.colorAt(near)) > 1.5 * nearAtNight);
  assert.equal(brightness(await tab.colorAt(far)), farAtNight);
  await tab.keepScreenshot("light-fields");
});

test("each of 500 torches lights its own ground, in no more draw calls than none would", async (t) => {
  const spots = Array.from({ length: 500 }, (_, index) => [(index % 25) * 12 - 144, Math.floor(index / 25) * 12 - 114]);
  const torches = spots.map(([x, z]) => ({
    position: [x, 3, z],
    size: [0.6, 0.6, 0.6],
    material: "neon",
    color: "#ffae3c",
  }));
  const { server, tab } = await openSandbox(t, browser, [...torches, { op: "set_time_of_day", hour: 23 }], {
    viewport,
    // From above, since a far pool of light that is seen from the side is thinner than a pixel.
    view: [0, 340, 60, 0, 0, 0],
  });
  const drawsOfFrame = async (color) => {
    const before = await tab.meter();
    await server.run([{ op: "set_properties", id: 1, color }]);
    await tab.page.waitForFunction((draws) => window.meter.draws > draws, before.draws);
    return (await tab.meter()).draws - before.draws;
  };
  const pixels = [0, 24, 262, 499].map((index) => tab.pixelOf([spots[index][0] + 2, 0, spots[index][1] + 2]));
  const dark = brightness(await tab.colorAt(pixels[2]));
  const unlit = await drawsOfFrame("#ffae3d");

  await server.run([
    { op: "set_properties", ids: spots.map((_, index) => index + 1), light: { color: "#ffb060", range: 9 } },
  ]);
  await drawsOfFrame("#ffae3e");
  assert.equal(await drawsOfFrame("#ffae3f"), unlit);
  for (const pixel of pixels) {
    assert.ok(brightness(await tab.colorAt(pixel)) > 1.3 * dark);
  }
  await tab.keepScreenshot("torches");
});

test("a sign piece asks for its text, which stays text and shows on its board", async (t) => {
  const { server, tab } = await openSandbox(t, browser, [], { viewport, view: [2, 4, 12, 2, 2, 2] });
  await tab.tool("Pieces").click();
  await tab.page.getByRole("button", { name: "Sign" }).click();
  await tab.click([2, 0, 2]);
  await tab.field("Sign text").fill("x".repeat(201));
  await tab.button("Write").click();
  await tab.page.getByText("A sign takes at most 200 characters").waitFor();
  await tab.keepScreenshot("sign-dialog");

  const text = "█<img src=x onerror=alert(1)>█";
  await tab.field("Sign text").fill(text);
  await tab.page.keyboard.press("Enter");
  await tab.page.keyboard.press("Escape");
  await tab.settle();
  await tab.shows("Saved");
  assert.equal((await server.run([{ op: "get", id: 1 }]))[0].object.sign.text, text);
  await tab.keepScreenshot("sign");

  const middle = tab.pixelOf([2, 2.5, 2.2]);
  await server.run([{ op: "set_properties", id: 1, sign: { text: "█", color: "#0000ff" } }]);
  await tab.page.waitForTimeout(300);
  const [red, , blue] = await tab.colorAt(middle);
  assert.ok(blue > 3 * red);
});

test("a face that is turned away is extended by its edge, and a selected spot light shows its cone", async (t) => {
  const wall = { position: [-6, 3, 0], size: [6, 6, 1], light: { face: "top", angle: 50 } };
  const { server, tab } = await openSandbox(t, browser, [wall, { position: [-16, 3, 0], size: [2, 6, 6] }], {
    viewport,
  });
  await tab.click([-6, 3, 0.5]);
  await tab.page.locator(".guides .cone").waitFor();
  await tab.keepScreenshot("cone");
  await tab.tool("Extend").click();
  await tab.click([-8.85, 3, 0.5]);
  await tab.click([-15, 3, 1]);
  await tab.settle();
  await tab.shows("Saved");
  assert.deepEqual((await server.run([{ op: "get", id: 1 }]))[0].object.size, [12, 6, 1]);
});

test("switching on Sign asks for the text, and leaves the signs and the lights that are there", async (t) => {
  const inn = block(-4, { sign: { text: "Inn", face: "top" }, light: { color: "#0000ff", face: "top" } });
  const { server, tab } = await openSandbox(t, browser, [inn, block(0), block(4), { op: "group", ids: [1, 2] }], {
    viewport,
    unfolded: true,
  });
  const objectOf = async (id) => {
    await tab.settle();
    await tab.shows("Saved");
    return (await server.run([{ op: "get", id }]))[0].object;
  };
  const before = await objectOf(1);
  await tab.click([0, 2, 0]);
  await tab.page.getByRole("checkbox", { name: "Light" }).click();
  await tab.page.getByRole("checkbox", { name: "Sign" }).click();
  assert.deepEqual(await objectOf(1), before);
  assert.equal((await objectOf(2)).sign.text, "");

  await tab.click([4, 2, 0]);
  await tab.page.getByRole("checkbox", { name: "Light" }).click();
  await tab.page.getByRole("checkbox", { name: "Spot" }).click();
  await tab.page.getByRole("checkbox", { name: "Sign" }).click();
  await tab.page.locator("textarea:focus").waitFor();
  await tab.page.keyboard.type("Shop\n");
  assert.equal((await objectOf(3)).sign.text, "Shop");
  await tab.keepScreenshot("sign-fields");
});

test("the page aligns, extends and measures", async (t) => {
  const { server, tab } = await openSandbox(t, browser, [block(-6), { position: [0, 3, -4], size: [2, 6, 2] }], {
    viewport,
  });
  await tab.click([-6, 2, 0]);
  await tab.holding("Shift", () => tab.click([0, 6, -4]));
  await tab.button("Align").click();
  await tab.button("To last").click();
  await tab.button("Align middles along Z").hover();
  await tab.keepScreenshot("align");
  await tab.button("Align middles along Z").click();
  await tab.page.keyboard.press("Escape");

  await tab.tool("Extend").click();
  await tab.click([-6, 2, -4]);
  await tab.pointAt([0, 6, -4]);
  await tab.keepScreenshot("extend");
  await tab.click([0, 6, -4]);
  await tab.tool("Measure").click();
  await tab.click([-5.1, 6, -3.1]);
  await tab.click([-0.9, 6, -3.1]);
  assert.equal(await tab.page.getByLabel("Distance").locator("b").textContent(), "4");
  await tab.keepScreenshot("measure");
  await tab.shows("Saved");
  const [{ object }] = await server.run([{ op: "get", id: 1 }]);
  assert.deepEqual(
    [object.position, object.size],
    [
      [-6, 3, -4],
      [2, 6, 2],
    ],
  );
});

test("a gamepad chooses from the palette, builds, undoes and walks", async (t) => {
  const { server, tab } = await openSandbox(t, browser, [], { viewport });
  await tab.page.evaluate(() => {
    window.pad = {
      mapping: "standard",
      timestamp: 1,
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    };
    navigator.getGamepads = () => [null, window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const press = async (...buttons) => {
    for (const [button, pressed] of buttons.flatMap((each) => [
      [each, true],
      [each, false],
    ])) {
      await tab.page.evaluate(
        ([index, isDown]) => Object.assign(window.pad.buttons[index], { pressed: isDown }),
        [button, pressed],
      );
      await tab.settle();
    }
    await tab.shows("Saved");
  };
  const push = async (axes) => {
    await tab.page.evaluate((pushed) => Object.assign(window.pad, { axes: pushed }), axes);
    await tab.page.waitForTimeout(400);
    await tab.settle();
    await tab.page.evaluate(() => Object.assign(window.pad, { axes: [0, 0, 0, 0] }));
  };
  const [rightBumper, leftTrigger, rightTrigger, up, down] = [5, 6, 7, 12, 13];
  const stats = async () => (await server.run([{ op: "stats" }]))[0];

  await press(rightBumper, rightBumper, rightTrigger);
  assert.equal((await server.run([{ op: "get", id: 1 }]))[0].object.piece, "window");
  await tab.keepScreenshot("gamepad");
  await press(down);
  assert.equal((await stats()).pieces, 0);

  const before = tab.view();
  const turned = await tab.viewAfter(() => push([0, 0, 0.6, 0]));
  assert.ok(turned.target.x > before.target.x + 1, JSON.stringify([before, turned]));
  await press(rightBumper, rightBumper, rightBumper, rightBumper, rightTrigger, leftTrigger);
  assert.equal((await stats()).stored, 1);

  const standing = await tab.viewAfter(() => press(up));
  const walked = await tab.viewAfter(() => push([0, -1, 0, 0]));
  assert.ok(walked.eye.z < standing.eye.z - 0.5);
});

test("the height cut closes a truss's posts", async (t) => {
  const truss = { shape: "truss", position: [0, 8, 0], size: [8, 16, 8], color: "#e02020" };
  const { tab } = await openSandbox(t, browser, [truss], { viewport, view: [3.5, 14, 6, 3.44, 5, 3.44] });
  await tab.button("Height cut").click();
  await tab.type("Cut height, typed", "5");
  await tab.keepScreenshot("cut-truss");
  const [red, green] = await tab.colorAt(tab.pixelOf([3.44, 5, 3.44]));
  assert.ok(red > 120 && red > 3 * green);
});

test("the starter castle has its names, its torches and its sign", async (t) => {
  const server = await serve(t, scratch(t, "a.world"));
  const [{ groups }] = await server.run([{ op: "groups" }, { op: "set_time_of_day", hour: 21 }]);
  const castleId = groups.find(({ name }) => name === "Castle").group;
  assert.equal(groups.find(({ name }) => name === "Gatehouse").parent, castleId);
  const tab = await Tab.open(t, browser, server, { viewport, view: [14, 16, 66, 0, 8, 20] });
  const [litRed] = await tab.colorAt(tab.pixelOf([16, 4.5, 27.5]));
  const [darkRed] = await tab.colorAt(tab.pixelOf([7, 18, 28]));
  assert.ok(litRed > 2 * darkRed);
  await tab.keepScreenshot("castle-at-night");
});
