import type { Client, Game, PieceKind, State, StoredGroup } from "../index.ts";
import { button, ElementCache, html, setChildren } from "./dom.ts";
import { amountsIn, spaced } from "./text.ts";
import type { Thumbnails } from "./thumbnails.ts";

export type Act = (action: (client: Client) => void) => void;

/** The buttons for one game's pieces. Each lasts while it is listed, so that it keeps the focus when it is chosen. */
export class PaletteCards {
  private readonly cache = new ElementCache();

  constructor(
    private readonly game: Game,
    private readonly thumbnails: Thumbnails,
    private readonly act: Act,
    private readonly tooltipAttribute = "title",
  ) {}

  forNew(kind: PieceKind, { piece, variant, held }: State["pieceTool"], stored: StoredGroup[]): HTMLElement {
    const isInHand = piece === kind.name && held === 0;
    const card = this.cache.get(kind.name, () => button({}, () => this.act((client) => holdAgain(client, kind.name))));
    const storedCount = stored.reduce((sum, each) => sum + (each.name === kind.name ? each.count : 0), 0);
    const price = amountsIn(kind.price);
    const lines = price.length > 0 && storedCount > 0 ? [`${storedCount} stored`] : price;
    const shownVariant = isInHand ? variant : "";
    const shown = JSON.stringify([shownVariant, lines]);
    if (card.dataset.shown !== shown) {
      card.dataset.shown = shown;
      setChildren(card, [
        this.thumbnails.make(kind.name, shownVariant),
        html("span", { class: "name" }, kind.label),
        ...lines.map((line) => html("small", {}, line)),
      ]);
    }
    card.ariaPressed = String(isInHand);
    if (isInHand || kind.description === "") {
      card.removeAttribute(this.tooltipAttribute);
    } else {
      card.setAttribute(this.tooltipAttribute, kind.description);
    }
    return card;
  }

  forStored(group: StoredGroup, held: number): HTMLElement {
    const { name, variant, count, firstId } = group;
    const label = this.game.palette.find((kind) => kind.name === name)?.label ?? spaced(name);
    const card = this.cache.get(group, () =>
      button(
        { class: "stored", title: spaced(variant) },
        () => this.act((client) => client.holdStored(firstId)),
        this.thumbnails.make(name, variant),
        `${label} `,
        html("small", {}, `×${count}`),
      ),
    );
    card.ariaPressed = String(held === firstId);
    return card;
  }

  /** Forgets the cards that are no longer listed. */
  sweep(): void {
    this.cache.sweep();
  }
}

/** Choosing the piece that is in hand keeps its variant. */
function holdAgain(client: Client, name: string): void {
  const { piece, variant, held } = client.state().pieceTool;
  client.holdNew(name, piece === name && held === 0 ? variant : "");
}
