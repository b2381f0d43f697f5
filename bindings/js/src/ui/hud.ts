import { Box3, type Camera, Vector3 } from "three";
import type { Bounds, Builder, Client, Control, Prompt, State, Vector } from "../index.ts";
import type { WorldView } from "../three/index.ts";
import { type Child, ElementCache, html, placed, setChildren } from "./dom.ts";
import { ghostLabelOf, linesOfGhost } from "./ghost-label.ts";
import { promptOf } from "./object-prompt.ts";
import { amountsIn, cssColorOfPlayer } from "./text.ts";

type Pixel = [x: number, y: number];

/** As hud.css has them, for a label of three lines. */
const labelHalfWidth = 105;
const labelHeight = 76;
const punctuation: Record<string, string> = { Comma: ",", Period: ".", Semicolon: ";", Quote: "'" };

export interface HudOptions {
  /** Names the key of a control, for a prompt. By default it is as a US keyboard has it. */
  keyFor?(control: Control): string;
  /** Works a control whose button was pressed. By default this is `client.work`. */
  work?(control: Control): void;
}

/** The labels that follow places in the picture: the ghost's verdict, the prompts on pieces, and players' names. */
export class Hud {
  /** Put it over the canvas, in a parent that the canvas fills. */
  readonly element = html("div", { class: "trowel-ui overlay" });
  /** The player's balances, such as "40 wood". Put it on a panel of your own. */
  readonly balances = html("span", { class: "trowel-ui balances" });

  /** Whether prompts have buttons in place of keys. By default they do on a device with a coarse pointer. */
  usesTouch = matchMedia("(pointer: coarse)").matches;
  showsPrompts = true;
  showsGhostLabel = true;
  /** The part of the canvas that the ghost's label keeps within, clear of a page's panels. Null is all of it. */
  within: DOMRect | null = null;

  private readonly nameTags = html("div", { class: "name-tags", "aria-hidden": true });
  private readonly cache = new ElementCache();

  constructor(
    private readonly client: Client,
    private readonly view: WorldView,
    private readonly camera: Camera,
    private readonly options: HudOptions = {},
  ) {}

  /** To be called each frame after the view's update, with the client's `state()`. */
  update(state: State): void {
    const { client } = this;
    const prompts = this.showsPrompts && state.ghost === null ? [client.healthPrompt(), client.prompt()] : [];
    setChildren(
      this.nameTags,
      this.view.roster.near.map((builder) => this.nameTagOf(builder)),
    );
    setChildren(this.element, [
      this.nameTags,
      ...prompts.map((prompt) => prompt && this.promptOf(prompt)),
      this.ghostLabelOf(state),
    ]);
    setChildren(
      this.balances,
      amountsIn(client.holdings().balances).map((amount) =>
        this.cache.get(amount, () => html("span", { class: "balance" }, amount)),
      ),
    );
    this.cache.sweep();
  }

  /** Over their character, or else where they work. None if that is out of view, or for this player's idle pages. */
  private nameTagOf({ id, player, point, motion }: Builder): Child {
    const [game, holdings] = [this.client.game(), this.client.holdings()];
    const isSelf = player === holdings.player;
    const feet = isSelf ? undefined : this.view.figures.find((figure) => figure.player === player)?.feet;
    const pixel = this.pixelInViewOf(
      feet === undefined ? point : [feet[0], feet[1] + (game?.characterHeight ?? 0), feet[2]],
    );
    if (pixel === null || (isSelf && motion === null)) {
      return null;
    }
    const name = holdings.players.find((each) => each.id === player)?.name;
    const tag = this.cache.get([id, name], () => html("bdi", {}, html("span", {}, name)));
    tag.style.setProperty("--player", cssColorOfPlayer(player, game, holdings));
    return placed(tag, pixel);
  }

  private promptOf({ id, label, health, traits, choices: offered, top, middle }: Prompt): Child {
    const choices = offered
      .filter(({ isAllowed }) => isAllowed)
      .map((choice) => ({ ...choice, key: this.usesTouch ? null : this.keyFor(choice.control) }));
    const pixel = this.pixelInViewOf(top) ?? this.pixelInViewOf(middle);
    if (pixel === null || (choices.length + traits.length === 0 && !health)) {
      return null;
    }
    const lines = { label, health, traits, choices };
    const work = this.options.work ?? ((control: Control) => this.client.work(control));
    return placed(
      this.cache.get([id, lines], () => promptOf(lines, work)),
      pixel,
    );
  }

  private keyFor(control: Control): string {
    if (this.options.keyFor !== undefined) {
      return this.options.keyFor(control);
    }
    const [key = ""] = this.client.keys()[control];
    return punctuation[key] ?? key.replace(/^Key/, "");
  }

  private ghostLabelOf(state: State): Child {
    const lines = this.showsGhostLabel && state.ghost && linesOfGhost(this.client, state, state.ghost);
    if (!lines || state.ghost === null) {
      return null;
    }
    const [x, y] = this.pixelAtTopOf(state.ghost.bounds);
    const { left, right, top, bottom } =
      this.within ?? new DOMRect(0, 0, this.element.clientWidth, this.element.clientHeight);
    const inset = Math.min(labelHalfWidth, (right - left) / 2);
    const pixel: Pixel = [
      Math.min(Math.max(x, left + inset), right - inset),
      Math.min(Math.max(y, top + labelHeight), bottom),
    ];
    return placed(
      this.cache.get(lines, () => ghostLabelOf(lines)),
      pixel,
    );
  }

  private pixelInViewOf(point: Vector): Pixel | null {
    const { x, y, z } = new Vector3(...point).project(this.camera);
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1 ? null : this.pixelAt(x, y);
  }

  private pixelAtTopOf({ low, high }: Bounds): Pixel {
    const corners = [low[0], high[0]].flatMap((x) => [low[2], high[2]].map((z) => new Vector3(x, high[1], z)));
    const seen = new Box3().setFromPoints(corners.map((corner) => corner.project(this.camera)));
    return this.pixelAt((seen.min.x + seen.max.x) / 2, seen.max.y);
  }

  private pixelAt(x: number, y: number): Pixel {
    return [((1 + x) * this.element.clientWidth) / 2, ((1 - y) * this.element.clientHeight) / 2];
  }
}
