import { Box3, Group, type InstancedMesh, type Scene, Sphere, Vector3 } from "three";
import type { Batch, Bounds, Vector } from "trowel";
import { discard, meshOf } from "./instanced.ts";
import type { PartMaterials } from "./part-materials.ts";

/** A mesh for each of the core's batches. */
export class PartsView {
  private readonly meshes = new Map<number, InstancedMesh>();
  private readonly still = new Group();
  /** A drag changes this group's position, and nothing else. */
  private readonly selected = new Group();

  constructor(
    scene: Scene,
    private readonly materials: PartMaterials,
  ) {
    scene.add(this.still, this.selected);
  }

  replace(batches: Batch[]): void {
    for (const batch of batches) {
      const old = this.meshes.get(batch.id);
      if (old !== undefined) {
        discard(old);
        this.meshes.delete(batch.id);
      }
      if (batch.bounds !== null) {
        this.add(batch, batch.bounds);
      }
    }
  }

  /** True if that moved it. */
  shiftSelection(offset: Vector | null): boolean {
    const position = new Vector3(...(offset ?? []));
    const moved = !position.equals(this.selected.position);
    this.selected.position.copy(position);
    return moved;
  }

  bounds(): Bounds | null {
    const box = new Box3().expandByObject(this.still).expandByObject(this.selected);
    return box.isEmpty() ? null : { low: box.min.toArray(), high: box.max.toArray() };
  }

  private add(batch: Batch, bounds: Bounds): void {
    const mesh = meshOf(batch, this.materials.forBatch(batch));
    mesh.boundingBox = new Box3(new Vector3(...bounds.low), new Vector3(...bounds.high));
    mesh.boundingSphere = mesh.boundingBox.getBoundingSphere(new Sphere());
    mesh.castShadow = !batch.translucent;
    mesh.receiveShadow = true;
    (batch.selected ? this.selected : this.still).add(mesh);
    this.meshes.set(batch.id, mesh);
  }
}
