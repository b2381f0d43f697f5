import type { Game, PieceKind } from "../index.ts";

/** About as many as a laptop shows at once. A palette with more gets a search box, recent pieces and more rows. */
const mostPiecesOfSmallPalette = 20;

/** A category's name, or else all the pieces or the recent ones. */
export type Section = { category: string } | "all" | "recent";

export interface Filter {
  section: Section;
  search: string;
  /** As they were when their section was chosen, so that a card does not move from under the pointer. */
  recent: string[];
}

function piecesForSale(game: Game): PieceKind[] {
  return game.palette.filter(({ isForSale }) => isForSale);
}

export function isLargePalette(game: Game): boolean {
  return piecesForSale(game).length > mostPiecesOfSmallPalette;
}

/** In the order of their first pieces. */
export function categoriesOf(game: Game): string[] {
  return [...new Set(piecesForSale(game).map(({ category }) => category))].filter((category) => category !== "");
}

/** Without case and accents. */
function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}

/** A search looks through the whole palette, for pieces that have each of its words. */
export function listedPieces(game: Game, { section, search, recent }: Filter): PieceKind[] {
  const all = piecesForSale(game);
  const words = folded(search).match(/\S+/g);
  if (words !== null) {
    const textOf = ({ name, label, category, description }: PieceKind): string =>
      folded(`${name} ${label} ${category} ${description}`);
    return all.filter((kind) => words.every((word) => textOf(kind).includes(word)));
  }
  if (section === "recent") {
    return recent.flatMap((piece) => all.filter(({ name }) => name === piece));
  }
  return section === "all" ? all : all.filter(({ category }) => category === section.category);
}
