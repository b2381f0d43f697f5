import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { card, desk, homestead, playPieces } from "../support/pieces.js";
import { scratch, serve } from "../support/program.js";
import { openSandbox } from "../support/sandbox.js";

// Ways in which a new player could lose work or money without meaning to.
const browser = await launch();
after(() => browser.close());

const island = { view: [22, 20, 36, 5, 0, 12], viewport: { width: 1100, height: 720 } };
const roomy = { viewport: { width: 1100, height: 700 }, unfolded: true };

test("a double click buys one palm, and its undo says to store it", async (t) => {
  const server = await serve(t, scratch(t, "island.world"), { game: "island" });
  const tab = await Tab.open(t, browser, server, { ...island, isNewcomer: true });
  await tab.page.getByText("takes back a move, but not a purchase").waitFor();
  await tab.page.keyboard.press("b");
  await tab.doubleClick([7.5, 2, 16.5]);
  await tab.shows("Saved", "970 coins");
  await tab.page.keyboard.press("Control+z");
  await tab.shows("A purchase cannot be undone", "Use Remove to store it instead", "970 coins");
});

test("a double click demolishes a window and not the wall behind, and quick clicks each build", async (t) => {
  const walls = ["window", "wall"].map((piece, behind) => ({
    op: "place",
    as: "Ada",
    piece,
    cell: [0, 0, 2 - behind],
    turns: 3,
  }));
  const { tab, saved } = await playPieces(t, browser, "claims", [...homestead.slice(0, 3), ...walls], {
    ...desk,
    view: [1, 3, 16, 1, 1, 4],
  });
  await tab.page.keyboard.press("v");
  await tab.button("Demolish it").click();
  await tab.pointAt([1, 1.5, 4]);
  await tab.shows("Gives back 1 timber");
  await tab.doubleClick([1, 1.5, 4]);
  await tab.page.keyboard.press("b");
  await card(tab, "Floor").click();
  for (const x of [-3, -1, 1]) {
    await tab.page.mouse.click(...tab.pixelOf([x, 0, 5]));
  }
  assert.deepEqual(await saved(), [
    "floor -1,0,2 0",
    "floor -2,0,2 0",
    "floor 0,0,2 0",
    "lantern -2,0,0 0",
    "wall 0,0,1 3",
  ]);
});

test("a double click removes one blueprint, places none, and repeats once", async (t) => {
  const blueprints = ["A", "B", "C"].map((name) => ({ op: "save_blueprint", name, ids: [1] }));
  const { tab } = await openSandbox(t, browser, [{ position: [0, 1, 0] }, ...blueprints], roomy);
  await tab.page.keyboard.press("n");
  await tab.button("Remove A").dblclick();
  await tab.shows("Removed A", "Ctrl + Z brings it back.", "Saved");
  await tab.button("Place B").dblclick();
  await tab.shows("1 part", "Saved");
  await tab.page.keyboard.press("Escape");
  await tab.click([0, 2, 0]);
  await tab.button("Repeat").click();
  await tab.button("Repeat toward +X").dblclick();
  await tab.shows("Saved", "4 parts");
  await tab.button("Undo").dblclick();
  await tab.page.keyboard.press("n");
  await tab.button("Place A").waitFor();
  await tab.page.keyboard.press("Escape");
  await tab.button("Place A").waitFor({ state: "detached" });
});

test("carrying or deleting a lantern says what it would leave outside, and asks", async (t) => {
  const { tab, saved } = await playPieces(t, browser, "claims", homestead);
  await tab.page.keyboard.press("m");
  await tab.click([-3, 2, 1]);
  await tab.pointAt([-7, 2, 1]);
  await tab.shows("This leaves 2 pieces outside the claim");
  await tab.click([-7, 2, 1]);
  await tab.page.getByText("2 pieces would be left outside it").waitFor();
  await tab.keepScreenshot("moving-a-claim");
  await tab.answer("Move this claim?", "Cancel");

  await tab.tool("Select").click();
  await tab.click([-3, 2, 1]);
  await tab.shows("Deleting gives back 10 timber");
  await tab.page.keyboard.press("Delete");
  await tab.page.getByRole("dialog", { name: "Give up this claim?" }).waitFor();
  await tab.page.keyboard.press("Escape");
  await tab.shows("4 pieces", "1 selected");
  await tab.page.keyboard.press("Delete");
  await tab.answer("Give up this claim?", "Give it up");
  await tab.shows("3 pieces");
  assert.deepEqual(await saved(), ["chest 0,0,0 0", "chest 1,0,0 0", "table 0,0,1 0"]);
});

test("Delete lets go of a paste or a ghost, and a group has no Name to overwrite", async (t) => {
  const parts = [{ position: [0, 1, 0] }, { position: [3, 1, 0] }, { op: "group", ids: [1, 2] }];
  const { tab } = await openSandbox(t, browser, parts, roomy);
  await tab.click([0, 2, 0]);
  await tab.field("Centre X").waitFor();
  assert.equal(await tab.field("Name").count(), 0);
  for (const key of ["Control+c", "Control+v", "Control+x", "Delete", "q", "Backspace"]) {
    await tab.page.keyboard.press(key);
  }
  await tab.shows("2 parts", "2 selected", "Saved");
  assert.equal(await tab.tool("Select").getAttribute("aria-pressed"), "true");
});

test("a buried selection says so, shows through the ground, and is framed", async (t) => {
  const { tab } = await openSandbox(t, browser, [{ position: [0, 2, 0], size: [4, 4, 4], color: "#ff0000" }], roomy);
  const isRedAt = async (point) => {
    const [red, green] = await tab.colorAt(tab.pixelOf(point));
    return red > green;
  };
  await tab.click([0, 4, 0]);
  await tab.type("Position Y", "-20");
  await tab.shows("1 object is buried");
  await tab.viewAfter(() => tab.page.keyboard.press("f"));
  await tab.keepScreenshot("buried");
  assert.ok(await isRedAt([0, -20, 0]));
  await tab.page.keyboard.press("Escape");
  await tab.page.getByText("1 object is buried").waitFor({ state: "detached" });
  assert.ok(!(await isRedAt([0, -20, 0])));
});

test("the second of two players to place the one stored piece is told that it has gone", async (t) => {
  const parasol = [
    { op: "place", piece: "parasol", cell: [7, 1, 16] },
    { op: "store", id: 1 },
  ];
  const { server, tab, saved } = await playPieces(t, browser, "island", parasol, island);
  const other = await Tab.open(t, browser, server, island);
  await other.page.keyboard.press("b");
  for (const each of [tab, other]) {
    await each.button("Parasol ×1").click();
  }
  await tab.click([8.5, 2, 16.5]);
  await other.shows("1 piece");
  await other.click([1.5, 2, 15.5]);
  await other.shows("That is not in your storage");
  assert.match((await saved()).join(), /^parasol 8,\d,16 0$/);
});

test("a fault in drawing is shown, and the rest of the page goes on", async (t) => {
  const { tab, saved } = await openSandbox(t, browser, [{ position: [0, 1, 0] }], { expectedFault: /Out of ink/ });
  await tab.page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {
      throw new Error("Out of ink");
    };
  });
  await tab.click([0, 2, 0]);
  await tab.shows("The world could not be drawn", "Out of ink", "1 selected");
  await tab.page.keyboard.press("Delete");
  await tab.page.keyboard.press("b");
  await tab.shows("0 parts", "The palette could not be shown");
  await tab.keepScreenshot("fault");
  assert.deepEqual(await saved(1), [undefined]);
});
