import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { homestead } from "../support/pieces.js";
import { quietClaims, run, scratch, serve } from "../support/program.js";
import { openSandbox } from "../support/sandbox.js";

// Small screens, and fingers.
const browser = await launch();
after(() => browser.close());

const screens = { upright: { width: 390, height: 844 }, sideways: { width: 844, height: 390 } };
const phone = { viewport: screens.upright, touch: true };

/** Runs in the page. What is wrong with each control that is not scrolled out of view. */
function findFaults(leastSize) {
  const isScrolledAway = (control, { x, y }) => {
    const { left, right, top, bottom } = control.closest(".fields, .shelf, .variants")?.getBoundingClientRect() ?? {};
    return x < left || x > right || y < top || y > bottom - 44;
  };
  return [
    ...document.querySelectorAll(".layout :is(button, select, label, input:not([type=checkbox]), .stick)"),
  ].flatMap((control) => {
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    const middle = { x: left + width / 2, y: top + height / 2 };
    if (width === 0 || isScrolledAway(control, middle) || control.closest(".toasts")) {
      return [];
    }
    const isInPanel = control.closest(".fields, .shelf, .variants") !== null;
    const isIcon =
      control.matches("button:has(svg)") && !control.closest(".choices") && control.textContent.trim() === "";
    const faults = {
      small: Math.min(width, height) < leastSize - 0.5,
      nameless: leastSize > 0 && isIcon && control.ariaLabel !== "Jump",
      "off screen": !isInPanel && (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight),
      covered: !control.contains(document.elementFromPoint(middle.x, middle.y)),
    };
    return Object.keys(faults)
      .filter((fault) => faults[fault])
      .map((fault) => `${control.ariaLabel ?? control.textContent}: ${fault}`);
  });
}

async function checkControls(tab, name, leastSize = 44) {
  await tab.settle();
  await tab.keepScreenshot(name);
  assert.deepEqual(await tab.page.evaluate(findFaults, leastSize), [], name);
}

for (const [way, viewport] of Object.entries(screens)) {
  test(`on a phone held ${way}, every control of the sandbox is named, large enough and uncovered`, async (t) => {
    const { tab } = await openSandbox(t, browser, [{ position: [0, 1, 0] }], { viewport, touch: true });
    const undo = await tab.button("Undo").boundingBox();
    await tab.tap([0, 2, 0]);
    await tab.shows("1 selected");
    assert.deepEqual(await tab.button("Undo").boundingBox(), undo);
    await checkControls(tab, `${way}-selected`);
    await tab.button("Properties").tap();
    for (const tool of ["Select", "Move", "Parts", "Pieces", "Remove"]) {
      await tab.tool(tool).tap();
      await checkControls(tab, `${way}-${tool}`);
      // The palette takes the toolbar's place on an upright phone.
      if (!(await tab.tool(tool).isVisible())) {
        await tab.button("Cancel").tap();
      }
    }
    for (const drawer of ["More", "Players"]) {
      await tab.page.getByRole("button", { name: drawer, exact: true }).tap();
      await checkControls(tab, `${way}-${drawer}`);
    }
  });

  test(`on a phone held ${way}, the claims' controls leave one another and a refusal uncovered`, async (t) => {
    const game = quietClaims(t, { spawn: [12, 0, 0] });
    const world = scratch(t, "claims.world");
    run(homestead, world, game);
    const tab = await Tab.open(t, browser, await serve(t, world, { game }), { as: "Ada", viewport, touch: true });
    await tab.tool("Pieces").tap();
    await tab.button(/^Roof/).tap();
    await tab.page.touchscreen.tap(viewport.width / 2 + 60, viewport.height * 0.36);
    const label = await tab.page.locator(".ghost-label").boundingBox();
    const [top, dock] = await Promise.all([".top", ".dock"].map((part) => tab.page.locator(part).boundingBox()));
    assert.ok(label.y >= top.y + top.height && label.y + label.height <= dock.y, JSON.stringify(label));
    await checkControls(tab, `${way}-claims`);
    await tab.button("Controls").tap();
    assert.equal(
      await tab.page.getByRole("dialog").getByRole("heading", { level: 2 }).first().innerText(),
      "Looking and walking",
    );
    await tab.keepScreenshot(`${way}-help`);
  });
}

test("one finger looks round, unless it starts on what is selected", async (t) => {
  const { tab, saved } = await openSandbox(t, browser, [{ position: [0, 1, 0] }], phone);
  const swipeFrom = (point) => tab.swipe(tab.pixelOf(point), [tab.pixelOf(point)[0] + 70, tab.pixelOf(point)[1]]);
  for (const tool of ["Select", "Parts", "Paint"]) {
    await tab.tool(tool).tap();
    await tab.viewAfter(() => swipeFrom([0, 2, 0]));
    await tab.viewAfter(() => tab.swipe([300, 200], [230, 200]));
  }
  assert.doesNotMatch(await tab.status(), /selected/);
  assert.ok(await tab.button("Undo").isDisabled());
  await tab.tool("Select").tap();
  await tab.tap([0, 2, 0]);
  await swipeFrom([0, 2, 0]);
  await tab.button("Undo").click({ trial: true });
  assert.ok((await saved(2))[0].position[0] > 1);
});

test("a finger removes a part with the eraser and carries one with the hand", async (t) => {
  const { tab, saved } = await openSandbox(t, browser, [{ position: [-3, 1, 0] }, { position: [3, 1, 0] }], phone);
  await tab.tool("Remove").tap();
  await tab.tap([-3, 2, 0]);
  await tab.page.getByRole("region", { name: "Touch controls" }).getByText("Demolish").tap();
  await tab.tool("Carry").tap();
  await tab.tap([3, 2, 0]);
  await tab.button("Pick up").tap();
  await tab.tap([0, 0, 4]);
  await tab.button("Place").tap();
  assert.deepEqual(
    (await saved(2)).map((part) => part?.position),
    [undefined, [0, 1, 4]],
  );
});

test("a tap does not also press the bin that comes up under it, and the part slides clear of the panel", async (t) => {
  const red = { position: [0, 1, 0], color: "#ff0000" };
  const slab = { position: [0, 0.05, 12], size: [40, 0.1, 12], color: "#0000ff" };
  const { tab } = await openSandbox(t, browser, [red, slab], phone);
  await tab.tap([0, 2, 0]);
  const { x, y, width, height } = await tab.button("Delete").boundingBox();
  const panel = await tab.page.getByRole("complementary").boundingBox();
  await tab.page.touchscreen.tap(60, 200);
  await tab.page.waitForTimeout(400);
  await tab.page.touchscreen.tap(x + width / 2, y + height / 2);
  await tab.page.waitForTimeout(1500);
  await tab.shows("2 parts", "1 selected");
  await tab.keepScreenshot("uncovered");
  const [, green, blue] = await tab.colorAt([x, panel.y - 48]);
  assert.ok(blue > 2 * green);
});

test("on a small laptop the panel shows that it goes on, F frames beside it, and letting go on it cancels", async (t) => {
  const options = { viewport: { width: 1100, height: 600 }, unfolded: true };
  const { tab, saved } = await openSandbox(t, browser, [{ position: [0, 1, 0], size: [60, 2, 2] }], options);
  await tab.page.keyboard.press("q");
  await tab.button("More below").waitFor();
  await tab.field("Reflectance").scrollIntoViewIfNeeded();
  await tab.keepScreenshot("laptop");
  const [panel, preview] = await Promise.all(
    [".inspector", ".preview"].map((part) => tab.page.locator(part).boundingBox()),
  );
  assert.ok(preview.y > panel.y);
  await tab.page.keyboard.press("Escape");
  await tab.click([0, 2, 0]);
  await tab.viewAfter(() => tab.page.keyboard.press("f"));
  assert.ok(tab.pixelOf([-30, 1, 0])[0] > 0 && tab.pixelOf([30, 1, 0])[0] < panel.x);
  await tab.drag(tab.pixelOf([0, 2, 0]), [panel.x + 100, panel.y + 200]);
  assert.deepEqual((await saved(1))[0].position, [0, 1, 0]);
});

test("messages cover no button at 800 by 520", async (t) => {
  const { tab } = await openSandbox(t, browser, [{ position: [0, 1, 0] }], {
    viewport: { width: 800, height: 520 },
    unfolded: true,
  });
  await tab.click([0, 2, 0]);
  await tab.button("Import and export").click();
  for (const field of ["Position", "Size"].flatMap((name) => [..."XYZ"].map((axis) => `${name} ${axis}`))) {
    await tab.type(field, "much");
  }
  await checkControls(tab, "messages", 0);
});
