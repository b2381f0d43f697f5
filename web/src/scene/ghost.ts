import type { InstancedMesh, Scene } from "three";
import type { Ghost } from "trowel";
import { discard, meshOf } from "./instanced.ts";
import type { PartMaterials } from "./part-materials.ts";

/** What a click would place. */
export class GhostView {
  private mesh: InstancedMesh | null = null;
  private shown = JSON.stringify(null);

  constructor(
    private readonly scene: Scene,
    private readonly materials: PartMaterials,
  ) {}

  /** True if it differs from the one before. */
  show(ghost: Ghost | null): boolean {
    const description = JSON.stringify(ghost);
    if (description === this.shown) {
      return false;
    }
    this.shown = description;
    if (this.mesh !== null) {
      discard(this.mesh);
    }
    this.mesh = ghost === null ? null : meshOf(ghost, this.materials.forGhost(ghost));
    if (this.mesh !== null) {
      this.mesh.renderOrder = 1;
      this.scene.add(this.mesh);
    }
    return true;
  }
}
