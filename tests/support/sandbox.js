import { Tab } from "./browser.js";
import { objectsIn, run, scratch, serve } from "./program.js";

export const view = [0, 22, 26, 0, 0, 2];

/** Serves a world of the given parts or operations, whose ids run from 1, and opens a tab on it. */
export async function openSandbox(t, browser, parts, options = {}) {
  const world = scratch(t, "small.world");
  run(
    parts.map((part) => ({ op: "place_part", ...part })),
    world,
  );
  const server = await serve(t, world);
  const tab = await Tab.open(t, browser, server, { view, ...options });
  /** Kills the server as soon as the page says that all is saved, and reads the disk. */
  async function saved(lastId) {
    await tab.shows("Saved");
    await server.stop("SIGKILL");
    return objectsIn(world, lastId);
  }
  return { world, server, tab, saved };
}
