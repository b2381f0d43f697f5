import type { Client, Game, PieceKind, State } from "../index.ts";
import type { WorldView } from "../three/index.ts";
import { button, type Child, ElementCache, html, setChildren } from "./dom.ts";
import { PaletteCards } from "./palette-cards.ts";
import { categoriesOf, type Filter, isLargePalette, listedPieces, type Section } from "./palette-filter.ts";
import { cssColor, spaced } from "./text.ts";
import { Thumbnails } from "./thumbnails.ts";

const mostRecentPieces = 9;

export interface PaletteOptions {
  /** Called once the player has chosen something: for a page that draws on demand. */
  onChange?(): void;
  /** Called when a piece's picture cannot be taken. By default this logs to the console. */
  onError?(error: unknown): void;
  /** The attribute that holds a card's description, for a page with tooltips of its own. By default it is `title`. */
  tooltipAttribute?: string;
  /** Keeps the names of the pieces that were chosen last, between visits. By default they last as long as the page. */
  recent?: { load(game: Game): string[]; save(game: Game, pieces: string[]): void };
}

/** A row that scrolls sideways, by the wheel too. */
function shelfOf(label: string, classes = "shelf"): HTMLElement {
  const shelf = html("fieldset", { class: classes, "aria-label": label });
  shelf.addEventListener("wheel", (event) => shelf.scrollBy(event.deltaY, 0), { passive: true });
  return shelf;
}

/** The game's pieces with their pictures and prices, and those that the player has in storage. A click takes one in hand. */
export class Palette {
  /** Put it where you like. It does no work while it is in no document. */
  readonly element = html("section", { class: "trowel-ui panel palette" });
  /** The variants of the piece in hand. It is hidden while there are none. */
  readonly variants = html("section", {
    class: "trowel-ui panel variants quiet",
    "aria-label": "Variants",
    hidden: "",
  });

  private readonly searchBox = html("input", {
    type: "text",
    "aria-label": "Search the pieces",
    placeholder: "Search",
    enterkeyhint: "search",
  });
  private readonly sections = html("div", { class: "palette-sections" });
  private readonly tabs = shelfOf("Categories", "variants quiet");
  private readonly shelf = shelfOf("Palette");
  private readonly storage = shelfOf("Storage");
  private readonly cache = new ElementCache();
  private readonly filter: Filter = { section: "all", search: "", recent: [] };
  private recent: string[] = [];
  private own: { game: Game; thumbnails: Thumbnails; cards: PaletteCards } | null = null;
  private shown: unknown[] = [];
  private revealed: HTMLElement | undefined;

  constructor(
    private readonly client: Client,
    private readonly view: WorldView,
    private readonly options: PaletteOptions = {},
  ) {
    this.searchBox.addEventListener("input", () => this.setFilter({ search: this.searchBox.value }));
    this.searchBox.addEventListener("keydown", ({ key }) => this.finishSearch(key));
  }

  /** The pieces that the chosen category or the search lists, in order: for number keys or a gamepad. */
  get listed(): PieceKind[] {
    const game = this.client.game();
    return game === null ? [] : listedPieces(game, this.filter);
  }

  /** To be called each frame, with the client's `state()`. */
  update({ pieceTool, isOnGrid }: State): void {
    const { game } = this.view;
    const { piece, variant, held } = isOnGrid ? pieceTool : { piece: "", variant: "", held: 0 };
    const { isConnected } = this.element;
    const shown = [game, this.client.holdings(), piece, variant, held, isConnected];
    if (game === null || shown.every((value, index) => value === this.shown[index])) {
      return;
    }
    this.shown = shown;
    const inHand = game.palette.find(({ name }) => name === piece);
    this.showVariants(inHand, variant);
    if (isConnected) {
      this.showPieces(game, { ...pieceTool, piece, variant, held }, inHand);
    } else {
      this.revealed = undefined;
    }
    this.cache.sweep();
  }

  private act(action: (client: Client) => void): void {
    action(this.client);
    this.update(this.client.state());
    this.options.onChange?.();
  }

  private setFilter(changes: Partial<Filter>): void {
    Object.assign(this.filter, changes);
    this.searchBox.value = this.filter.search;
    this.shown = [];
    this.update(this.client.state());
  }

  /** Enter takes the first piece that is found. */
  private finishSearch(key: string): void {
    const [first] = this.listed;
    if (key === "Enter" && first !== undefined) {
      this.act((client) => client.holdNew(first.name, ""));
    } else if (key === "Escape") {
      this.setFilter({ search: "" });
    } else {
      return;
    }
    this.searchBox.blur();
  }

  private cardsFor(game: Game): PaletteCards {
    if (this.own?.game !== game) {
      this.own?.thumbnails.dispose();
      const take = (piece: string, variant: string) => this.view.pictureOf(this.client.drawPiece(piece, variant));
      const thumbnails = new Thumbnails(take, this.options.onError ?? console.error);
      this.own = {
        game,
        thumbnails,
        cards: new PaletteCards(game, thumbnails, (action) => this.act(action), this.options.tooltipAttribute),
      };
      this.recent = this.options.recent?.load(game) ?? this.recent;
    }
    return this.own.cards;
  }

  private showPieces(game: Game, tool: State["pieceTool"], inHand: PieceKind | undefined): void {
    const cards = this.cardsFor(game);
    const { stored } = this.client.holdings();
    const listed = this.listed.map((kind) => cards.forNew(kind, tool, stored));
    const emptiness = this.filter.search.trim() === "" ? "Nothing here yet" : "No piece has those words";
    setChildren(this.shelf, listed.length > 0 ? listed : [html("span", { class: "caption" }, emptiness)]);
    setChildren(this.storage, [
      html("span", { class: "caption" }, "Stored"),
      ...stored.map((group) => cards.forStored(group, tool.held)),
    ]);
    cards.sweep();
    this.element.classList.toggle("large", isLargePalette(game));
    setChildren(this.element, [
      inHand?.description && html("p", { class: "description" }, inHand.description),
      this.sectionsOf(game),
      this.shelf,
      stored.length > 0 && this.storage,
    ]);
    this.reveal(listed.find(({ ariaPressed }) => ariaPressed === "true"));
    if (inHand !== undefined && inHand.name !== this.recent[0]) {
      this.recent = [...new Set([inHand.name, ...this.recent])].slice(0, mostRecentPieces);
      this.options.recent?.save(game, this.recent);
    }
  }

  private reveal(card: HTMLElement | undefined): void {
    if (card !== this.revealed) {
      card?.scrollIntoView({ inline: "nearest", block: "nearest" });
    }
    this.revealed = card;
  }

  /** The search box and the categories. A small palette with no categories needs neither. */
  private sectionsOf(game: Game): Child {
    const [categories, isLarge] = [categoriesOf(game), isLargePalette(game)];
    const tab = (label: string, section: Section): HTMLElement => {
      const choose = (): void => this.setFilter({ section, search: "", recent: this.recent });
      const made = this.cache.get({ section }, () => button({}, choose, label));
      made.ariaPressed = String(
        this.filter.search.trim() === "" && JSON.stringify(this.filter.section) === JSON.stringify(section),
      );
      return made;
    };
    setChildren(this.tabs, [
      tab("All", "all"),
      isLarge && tab("Recent", "recent"),
      ...categories.map((category) => tab(category, { category })),
    ]);
    setChildren(this.sections, [isLarge && this.searchBox, this.tabs]);
    return (isLarge || categories.length > 0) && this.sections;
  }

  private showVariants(kind: PieceKind | undefined, chosen: string): void {
    const variants = kind?.variants ?? [];
    const buttonOf = ({ name, tint }: { name: string; tint?: number }): HTMLElement => {
      const made = this.cache.get({ name, tint }, () => {
        const swatch = tint === undefined ? null : html("i");
        swatch?.style.setProperty("background", cssColor(tint ?? 0));
        return button({}, () => this.act((client) => client.setVariant(name)), swatch, spaced(name) || "plain");
      });
      made.ariaPressed = String(name === chosen);
      return made;
    };
    this.variants.hidden = variants.length === 0;
    setChildren(this.variants, variants.length === 0 ? [] : [{ name: "" }, ...variants].map(buttonOf));
  }
}
