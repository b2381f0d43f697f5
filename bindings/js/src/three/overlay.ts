import type { Group, Vector3 } from "three";
import type { Drawing, Game, Vector } from "../index.ts";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import type { Marking } from "./markings.ts";

/** How far the view moves before the nearest pieces are found again. */
const refreshCells = 2;

/** Something that is drawn over the pieces near what is looked at, such as their colliders. */
export class OverlayView {
  private readonly view: DrawingView;
  private shownAround: Vector3 | null = null;

  constructor(
    looks: Looks,
    private readonly marking: Marking,
    private readonly draw: (point: Vector) => Drawing,
  ) {
    this.view = new DrawingView(looks);
  }

  get group(): Group {
    return this.view.group;
  }

  /** With no focus it shows nothing. True if that has changed what shows. */
  show({ cellSize }: Game, focus: Vector3 | null, hasNewEdits: boolean): boolean {
    const before = this.shownAround;
    const isStale =
      focus === null || before === null
        ? focus !== before
        : hasNewEdits || focus.distanceTo(before) > refreshCells * cellSize;
    if (isStale) {
      this.shownAround = focus;
      this.view.show(focus === null ? [] : this.draw(focus.toArray()), this.marking);
    }
    return isStale;
  }
}
