import { Box3, Group, type InstancedMesh, Vector3 } from "three";
import type { Vector } from "trowel";

const openAngle = 1.3;
const radiansASecond = 4;

/** The view of one gate or door, which swings about its low-z end. */
export class Swing {
  readonly hinge = new Group();

  /** Hangs the meshes of a piece that stands at `origin`, along with those that it has already. */
  hang(meshes: InstancedMesh[], origin: Vector, turns: number): void {
    this.hinge.add(...meshes);
    const bounds = new Box3();
    for (const mesh of this.hinge.children as InstancedMesh[]) {
      mesh.computeBoundingBox();
      bounds.union(mesh.boundingBox ?? bounds);
    }
    const towardEnd = new Vector3(0, 0, -1).applyAxisAngle(new Vector3(0, 1, 0), (turns * Math.PI) / 2).round();
    const toHinge = towardEnd.multiplyScalar(Math.max(bounds.min.dot(towardEnd), bounds.max.dot(towardEnd)));
    this.hinge.position.set(...origin).add(toHinge);
    for (const mesh of this.hinge.children) {
      mesh.position.copy(toHinge).negate();
    }
  }

  /** True if it moved. */
  advance(seconds: number, isOpen: boolean): boolean {
    const remaining = (isOpen ? openAngle : 0) - this.hinge.rotation.y;
    const step = radiansASecond * seconds;
    this.hinge.rotation.y =
      Math.abs(remaining) <= step ? (isOpen ? openAngle : 0) : this.hinge.rotation.y + Math.sign(remaining) * step;
    return remaining !== 0;
  }
}
