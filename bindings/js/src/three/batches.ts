import { Group, type InstancedMesh } from "three";
import type { Batch } from "../index.ts";
import { discard } from "./instanced.ts";
import type { Looks } from "./looks.ts";
import { plain, selected } from "./markings.ts";

/** The meshes of each of the core's batches. */
export class BatchesView {
  readonly group = new Group();
  /** A drag changes this group's transform, and nothing else. */
  readonly selected = new Group();
  private readonly meshes = new Map<number, InstancedMesh[]>();

  constructor(private readonly looks: Looks) {
    this.group.add(this.selected);
  }

  replace(batches: Batch[]): void {
    for (const batch of batches) {
      discard(this.meshes.get(batch.id) ?? []);
      this.meshes.delete(batch.id);
    }
    for (const batch of batches.filter(({ instances }) => instances.length > 0)) {
      const meshes = this.looks.meshesOf(batch, batch.selected ? selected : plain);
      this.meshes.set(batch.id, meshes);
      for (const mesh of meshes) {
        (batch.selected ? this.selected : this.group).add(mesh);
      }
      this.looks.redrawOnceLoaded([batch], () => this.meshes.get(batch.id) === meshes && this.replace([batch]));
    }
  }
}
