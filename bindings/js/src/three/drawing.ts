import { Group } from "three";
import type { Drawing, Instances } from "../index.ts";
import { countOf, discard } from "./instanced.ts";
import type { Figure, Looks } from "./looks.ts";
import type { Marking } from "./markings.ts";

interface Shown {
  model: object | undefined;
  count: number;
  figure: Figure;
}

/** Shows one drawing at a time, such as the ghost or the scenery. */
export class DrawingView {
  readonly group = new Group();
  private shown: Shown[] = [];

  constructor(private readonly looks: Looks) {}

  /** Keeps every mesh that fits the new drawing, so that moving or repainting one builds nothing. */
  show(drawing: Drawing, marking: Marking): void {
    const spare = this.shown;
    this.shown = drawing.map((instances) => {
      const shown = this.takeFrom(spare, instances) ?? this.build(instances);
      shown.figure.show(instances, marking);
      for (const mesh of shown.figure.meshes) {
        mesh.renderOrder = marking.isGhost ? 1 : 0;
      }
      return shown;
    });
    discard(spare.flatMap(({ figure }) => figure.meshes));
    const { shown } = this;
    this.looks.redrawOnceLoaded(drawing, () => this.shown === shown && this.show(drawing, marking));
  }

  private takeFrom(spare: Shown[], instances: Instances): Shown | undefined {
    const wanted = this.looks.modelOf(instances);
    const index = spare.findIndex(({ model, count }) => model === wanted && count === countOf(instances));
    return index < 0 ? undefined : spare.splice(index, 1)[0];
  }

  private build(instances: Instances): Shown {
    const figure = this.looks.figureFor(instances);
    for (const mesh of figure.meshes) {
      this.group.add(mesh);
    }
    return { model: this.looks.modelOf(instances), count: countOf(instances), figure };
  }
}
