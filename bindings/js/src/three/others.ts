import { Group } from "three";
import type { Builder, Drawing } from "../index.ts";
import { colorOfPlayer } from "./colors.ts";
import { DrawingView } from "./drawing.ts";
import { matrixOf } from "./easing.ts";
import type { Looks } from "./looks.ts";
import { ghostMarking } from "./markings.ts";

const refusedColor = 0x8a8f99;

interface Shown {
  view: DrawingView;
  drawing: Drawing;
  color: number | null;
}

/** Other builders' ghosts, and what they are dragging, each in its builder's colour. */
export class OthersView {
  readonly group = new Group();
  private readonly shown = new Map<number, Shown>();

  constructor(private readonly looks: Looks) {}

  /** True if that has changed what shows. */
  show(builders: Builder[]): boolean {
    const hadAny = this.shown.size > 0;
    const holders = builders.filter(({ motion }) => motion !== null);
    for (const [id, { view }] of this.shown) {
      if (!holders.some((holder) => holder.id === id)) {
        view.show([], ghostMarking(null));
        view.group.removeFromParent();
        this.shown.delete(id);
      }
    }
    for (const holder of holders) {
      this.showHandOf(holder);
    }
    return hadAny || holders.length > 0;
  }

  private showHandOf({ id, player, drawing, motion, isRefused }: Builder): void {
    const shown = this.shown.get(id) ?? { view: new DrawingView(this.looks), drawing: [], color: null };
    const color = isRefused ? refusedColor : colorOfPlayer(player).getHex();
    if (drawing !== null || color !== shown.color) {
      shown.drawing = drawing ?? shown.drawing;
      shown.color = color;
      shown.view.show(shown.drawing, ghostMarking(color));
    }
    const { group } = shown.view;
    group.matrixAutoUpdate = false;
    group.matrix.copy(matrixOf(motion));
    group.matrixWorldNeedsUpdate = true;
    this.group.add(group);
    this.shown.set(id, shown);
  }
}
