import assert from "node:assert/strict";
import { Tab } from "./browser.js";
import { objectsIn, quietClaims, run, scratch, serve } from "./program.js";

export const desk = { view: [2, 13, 13, 2, 0, 4], viewport: { width: 900, height: 680 } };
export const phone = { view: [1, 19, 18, 1, 0, 5], viewport: { width: 390, height: 780 }, touch: true };

/** Serves a world that the script has made, and opens a tab on it with the palette out. */
export async function playPieces(t, browser, name, script, options = desk) {
  // The character stands behind where the tests build.
  const game = name === "claims" ? quietClaims(t, { spawn: [2, 0, -3] }) : name;
  const world = scratch(t, "pieces.world");
  assert.ok(run(script, world, game).every((answer) => answer.ok));
  const server = await serve(t, world, { game });
  const tab = await Tab.open(t, browser, server, { as: "Ada", ...options });
  await tab.button("Pieces")[options.touch ? "tap" : "click"]();
  /** Kills the server as soon as the page says that all is saved, and lists the pieces on the disk. */
  async function saved() {
    await tab.shows("Saved");
    await server.stop("SIGKILL");
    const pieces = objectsIn(world, 30, game).filter(Boolean);
    return pieces.map(describe).sort();
  }
  return { server, tab, saved };
}

function describe({ piece, cell, turns, variant, stored }) {
  return [piece, ...(stored ? ["stored"] : [cell, turns]), variant ?? ""].join(" ").trim();
}

export function card(tab, label) {
  return tab.page.getByRole("group", { name: "Palette" }).getByRole("button", { name: new RegExp(`^${label}`) });
}

export const homestead = [
  { op: "join", player: "Ada" },
  { op: "join", player: "<b>Bo" },
  { op: "place", as: "Ada", piece: "lantern", cell: [-2, 0, 0] },
  { op: "place", as: "Ada", piece: "chest", cell: [0, 0, 0] },
  { op: "place", as: "Ada", piece: "chest", cell: [1, 0, 0] },
  { op: "place", as: "Ada", piece: "table", cell: [0, 0, 1] },
];
