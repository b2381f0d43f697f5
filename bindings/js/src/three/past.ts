import { Group } from "three";
import type { Drawing } from "../index.ts";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import { ghostMarking, going, plain, selected } from "./markings.ts";

/** What to show of a world's history. What is left out is not shown. */
export interface Past {
  /** Objects that are drawn as if they stood, in place of those that `rewindHistory` has taken out. */
  standing?: Drawing;
  /** What has gone, or would come back. */
  ghosts?: Drawing;
  /** What would go, in red. */
  going?: Drawing;
  /** What is being asked about, with an outline. */
  marked?: Drawing;
}

const markings = {
  standing: plain,
  ghosts: ghostMarking(0x8fd3ff),
  going,
  marked: { ...selected, name: "marked", isGhost: true },
};

export class PastView {
  readonly group = new Group();
  private readonly views: [keyof Past, DrawingView][];

  constructor(looks: Looks) {
    this.views = (Object.keys(markings) as (keyof Past)[]).map((name) => [name, new DrawingView(looks)]);
    this.group.add(...this.views.map(([, view]) => view.group));
  }

  show(past: Past): void {
    for (const [name, view] of this.views) {
      view.show(past[name] ?? [], markings[name]);
    }
  }
}
