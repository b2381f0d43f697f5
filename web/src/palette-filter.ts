// Which of a game's pieces the palette lists.

import { signal } from "@preact/signals";
import type { Game, PieceKind } from "trowel";
import { recall, remember } from "./preferences.ts";

const mostRecentPieces = 9;
/** About as many as a laptop shows at once. A palette with more gets a search box, recent pieces and more rows. */
const mostPiecesOfSmallPalette = 20;

/** A category's name, or else all the pieces or the recent ones. */
export type Section = { category: string } | "all" | "recent";

export const section = signal<Section>("all");
export const search = signal("");
/** As they were when their section was chosen, so that a card does not move from under the pointer. */
const listedRecent = signal<string[]>([]);

export function piecesForSale(game: Game): PieceKind[] {
  return game.palette.filter(({ isForSale }) => isForSale);
}

export function isLargePalette(game: Game): boolean {
  return piecesForSale(game).length > mostPiecesOfSmallPalette;
}

/** In the order of their first pieces. */
export function categoriesOf(game: Game): string[] {
  return [...new Set(piecesForSale(game).map(({ category }) => category))].filter((category) => category !== "");
}

function recentPieces(game: Game): string[] {
  const { names } = recall(`recent pieces of ${game.name}`);
  return Array.isArray(names) ? names : [];
}

export function noteChosen(game: Game, piece: string): void {
  const names = [...new Set([piece, ...recentPieces(game)])].slice(0, mostRecentPieces);
  remember(`recent pieces of ${game.name}`, { names });
}

export function chooseSection(game: Game, chosen: Section): void {
  listedRecent.value = recentPieces(game);
  section.value = chosen;
  search.value = "";
}

/** Without case and accents. */
function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}

/** A search looks through the whole palette, for pieces that have each of its words. */
export function listedPieces(game: Game): PieceKind[] {
  const all = piecesForSale(game);
  const words = folded(search.value).match(/\S+/g);
  const chosen = section.value;
  if (words !== null) {
    const textOf = ({ name, label, category, description }: PieceKind): string =>
      folded(`${name} ${label} ${category} ${description}`);
    return all.filter((kind) => words.every((word) => textOf(kind).includes(word)));
  }
  if (chosen === "recent") {
    return listedRecent.value.flatMap((piece) => all.filter(({ name }) => name === piece));
  }
  return chosen === "all" ? all : all.filter(({ category }) => category === chosen.category);
}
