import type { Group, Vector3 } from "three";
import type { Client, Game } from "../index.ts";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import { collider } from "./markings.ts";

/** How far the view moves before the nearest colliders are found again. */
const refreshCells = 2;

/** The colliders and the sockets of the pieces near what is looked at. */
export class CollidersView {
  private readonly view: DrawingView;
  private shownAround: Vector3 | null = null;

  constructor(looks: Looks) {
    this.view = new DrawingView(looks);
  }

  get group(): Group {
    return this.view.group;
  }

  /** With no focus it shows nothing. True if that has changed what shows. */
  show(client: Client, { cellSize }: Game, focus: Vector3 | null, hasNewEdits: boolean): boolean {
    const before = this.shownAround;
    const isStale =
      focus === null || before === null
        ? focus !== before
        : hasNewEdits || focus.distanceTo(before) > refreshCells * cellSize;
    if (isStale) {
      this.shownAround = focus;
      this.view.show(focus === null ? [] : client.drawColliders(focus.toArray()), collider);
    }
    return isStale;
  }
}
