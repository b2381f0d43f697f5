import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  type Frustum,
  InstancedBufferAttribute,
  InstancedMesh,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from "three";
import { type Instances, instanceLayout, type Shape } from "../index.ts";
import { shapeNumbers } from "./instance-glsl.ts";

const companionMargin = 2.5;

const seenBox = new Box3();

/** A batch is wide and low, so the sphere that three.js would test takes in most of a town. */
class BoxedMesh extends InstancedMesh {
  margin = 0;

  override intersectsFrustum(frustum: Frustum): boolean {
    seenBox.copy(this.boundingBox ?? seenBox.makeEmpty());
    return frustum.intersectsBox(seenBox.expandByScalar(this.margin).applyMatrix4(this.matrixWorld));
  }
}

/** One draw call for copies of a model. It has room for so many instances, which `fill` puts in it. */
export function meshFor(count: number, model: BufferGeometry): InstancedMesh {
  const roomFor = ({ size }: Field): InstancedBufferAttribute =>
    new InstancedBufferAttribute(new Float32Array(count * size), size);
  const mesh = new BoxedMesh(model.clone(), undefined, 0);
  mesh.count = count;
  mesh.matrixAutoUpdate = false;
  mesh.instanceMatrix = roomFor(instanceLayout.transform);
  mesh.geometry.setAttribute("paint", roomFor(instanceLayout.color));
  mesh.geometry.setAttribute("finish", roomFor(instanceLayout.finish));
  return mesh;
}

/** A child that draws another model for each of a mesh's instances, from the same buffers. */
export function addCompanion(mesh: InstancedMesh, model: BufferGeometry, shape: Shape): InstancedMesh {
  const companion = new BoxedMesh(model.clone(), undefined, 0);
  const shapes = new Float32Array(model.getAttribute("position").count).fill(shapeNumbers[shape]);
  // Its shader draws it a little beyond its part.
  companion.margin = companionMargin;
  companion.count = mesh.count;
  companion.instanceMatrix = mesh.instanceMatrix;
  companion.geometry.setAttribute("shape", new Float32BufferAttribute(shapes, 1));
  companion.geometry.setAttribute("paint", mesh.geometry.getAttribute("paint"));
  companion.geometry.setAttribute("finish", mesh.geometry.getAttribute("finish"));
  // One of its own would be out of date until the next frame, and so would any bounds that were measured meanwhile.
  companion.matrixWorld = mesh.matrixWorld;
  companion.matrixWorldAutoUpdate = false;
  companion.matrixAutoUpdate = false;
  mesh.add(companion);
  return companion;
}

/** Writes instances over those that a mesh has, if it has room for them. */
export function fill(mesh: InstancedMesh, instances: Instances): void {
  mesh.count = countOf(instances);
  copyField(instances, instanceLayout.transform, mesh.instanceMatrix);
  copyField(instances, instanceLayout.color, mesh.geometry.getAttribute("paint") as BufferAttribute);
  copyField(instances, instanceLayout.finish, mesh.geometry.getAttribute("finish") as BufferAttribute);
  mesh.position.set(...instances.origin);
  mesh.updateMatrix();
  const box = boxOf(mesh);
  for (const each of withCompanions(mesh)) {
    each.boundingBox = box;
    each.boundingSphere = box.getBoundingSphere(new Sphere());
  }
}

/** A glTF model's materials take each instance's colour in three.js's own way. */
export function tint(mesh: InstancedMesh): void {
  const paint = mesh.geometry.getAttribute("paint");
  const color = new Color();
  for (let index = 0; index < mesh.count; ++index) {
    mesh.setColorAt(index, color.setRGB(paint.getX(index), paint.getY(index), paint.getZ(index), SRGBColorSpace));
  }
  if (mesh.instanceColor !== null) {
    mesh.instanceColor.needsUpdate = true;
  }
}

export function discard(meshes: InstancedMesh[]): void {
  for (const mesh of meshes.flatMap(withCompanions)) {
    mesh.removeFromParent();
    mesh.geometry.dispose();
    mesh.dispose();
  }
}

export function countOf({ instances }: Instances): number {
  return instances.length / instanceLayout.stride;
}

/** The numbers of the materials that the instances are made of. */
export function materialsIn({ instances }: Instances): Set<number> {
  const materials = new Set<number>();
  for (let index = instanceLayout.finish.offset + 1; index < instances.length; index += instanceLayout.stride) {
    materials.add(instances[index] ?? 0);
  }
  return materials;
}

interface Field {
  offset: number;
  size: number;
}

/** Three.js would find this too, but through a matrix and eight corners for each instance. */
function boxOf({ geometry, instanceMatrix, count }: InstancedMesh): Box3 {
  if (geometry.boundingBox === null) {
    geometry.computeBoundingBox();
  }
  const center = geometry.boundingBox?.getCenter(new Vector3()) ?? new Vector3();
  const half = geometry.boundingBox?.getSize(new Vector3()).multiplyScalar(0.5) ?? new Vector3();
  const at = (index: number): number => instanceMatrix.array[index] ?? 0;
  const box = new Box3();
  for (let axis = 0; axis < 3; ++axis) {
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let row = axis; row < count * instanceMatrix.itemSize; row += instanceMatrix.itemSize) {
      const middle = at(row) * center.x + at(row + 4) * center.y + at(row + 8) * center.z + at(row + 12);
      const reach = Math.abs(at(row)) * half.x + Math.abs(at(row + 4)) * half.y + Math.abs(at(row + 8)) * half.z;
      low = Math.min(low, middle - reach);
      high = Math.max(high, middle + reach);
    }
    box.min.setComponent(axis, low);
    box.max.setComponent(axis, high);
  }
  return box;
}

function withCompanions(mesh: InstancedMesh): InstancedMesh[] {
  return [mesh, ...(mesh.children as InstancedMesh[])];
}

function copyField({ instances }: Instances, { offset, size }: Field, attribute: BufferAttribute): void {
  const { array } = attribute;
  const { stride } = instanceLayout;
  for (let from = offset, to = 0; from < instances.length; from += stride, to += size) {
    for (let number = 0; number < size; ++number) {
      array[to + number] = instances[from + number] ?? 0;
    }
  }
  attribute.needsUpdate = true;
}
