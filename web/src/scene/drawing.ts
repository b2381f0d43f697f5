import { Group, type InstancedMesh } from "three";
import type { Drawing } from "trowel";
import { discard } from "./instanced.ts";
import type { Looks } from "./looks.ts";
import type { Marking } from "./markings.ts";

/** Shows one drawing at a time, such as the ghost or the scenery. */
export class DrawingView {
  readonly group = new Group();
  private meshes: InstancedMesh[] = [];

  constructor(private readonly looks: Looks) {}

  show(drawing: Drawing, marking: Marking): void {
    discard(this.meshes);
    this.meshes = drawing.flatMap((instances) => this.looks.meshesOf(instances, marking));
    for (const mesh of this.meshes) {
      mesh.renderOrder = marking.isGhost ? 1 : 0;
      this.group.add(mesh);
    }
  }
}
