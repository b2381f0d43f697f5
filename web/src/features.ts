import type { Game } from "trowel";
import type { Session } from "./session.ts";

// What a game uses, so that the page offers nothing else.

export const hasSupport = (game: Game): boolean => game.palette.some(({ strength }) => strength);

export const hasHealth = (game: Game): boolean => game.palette.some(({ maxHealth }) => maxHealth);

export const hasUpgrades = (game: Game): boolean => game.palette.some(({ upgradesTo }) => upgradesTo?.length);

/** How many kinds the tool "upgrade" could make of the piece that it is aimed at. */
export function upgradeCountOf({ state, game, client }: Session): number {
  const { tool, pieceTool } = state.value;
  const target = tool === "upgrade" && pieceTool.target !== 0 ? client.world.object(pieceTool.target) : null;
  const name = target !== null && "piece" in target ? target.piece : "";
  return game.value?.palette.find((kind) => kind.name === name)?.upgradesTo?.length ?? 0;
}
