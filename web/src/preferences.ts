// What the browser keeps for a player between visits. It may refuse to, and anything may have become of what it kept.

import type { PaletteOptions } from "trowel/ui";

export function remember(name: string, value: object): void {
  try {
    localStorage.setItem(`trowel ${name}`, JSON.stringify(value));
  } catch {
    // The preference then lasts as long as the page.
  }
}

/** Empty if nothing usable was kept. */
export function recall(name: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(`trowel ${name}`) ?? "{}") };
  } catch {
    return {};
  }
}

export const recentPieces: PaletteOptions["recent"] = {
  load(game) {
    const { names } = recall(`recent pieces of ${game.name}`);
    return Array.isArray(names) ? names : [];
  },
  save: (game, names) => remember(`recent pieces of ${game.name}`, { names }),
};
