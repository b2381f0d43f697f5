import {
  type BufferGeometry,
  Color,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  SRGBColorSpace,
} from "three";
import { type Instances, instanceLayout } from "trowel";
import { models } from "./models.ts";

/** One draw call for all of the core's instances of a shape. */
export function meshOfShape(instances: Instances, material: Material): InstancedMesh {
  const mesh = meshOf(instances, models[instances.shape], material);
  mesh.geometry.setAttribute("paint", attributeOf(instances, instanceLayout.color));
  mesh.geometry.setAttribute("finish", attributeOf(instances, instanceLayout.finish));
  return mesh;
}

/** The same for one surface of a glTF model, which each instance's colour tints. */
export function meshOfSurface(instances: Instances, geometry: BufferGeometry, material: Material): InstancedMesh {
  const mesh = meshOf(instances, geometry, material);
  const paint = attributeOf(instances, instanceLayout.color);
  const tint = new Color();
  for (let index = 0; index < mesh.count; ++index) {
    mesh.setColorAt(index, tint.setRGB(paint.getX(index), paint.getY(index), paint.getZ(index), SRGBColorSpace));
  }
  return mesh;
}

export function discard(meshes: InstancedMesh[]): void {
  for (const mesh of meshes) {
    mesh.removeFromParent();
    mesh.geometry.dispose();
    mesh.dispose();
  }
}

function meshOf(instances: Instances, geometry: BufferGeometry, material: Material): InstancedMesh {
  const mesh = new InstancedMesh(geometry.clone(), material, 0);
  mesh.instanceMatrix = attributeOf(instances, instanceLayout.transform);
  mesh.count = mesh.instanceMatrix.count;
  mesh.position.set(...instances.origin);
  return mesh;
}

function attributeOf({ instances }: Instances, field: { offset: number; size: number }): InstancedBufferAttribute {
  const count = instances.length / instanceLayout.stride;
  const values = new Float32Array(count * field.size);
  for (let index = 0; index < count; ++index) {
    const start = index * instanceLayout.stride + field.offset;
    values.set(instances.subarray(start, start + field.size), index * field.size);
  }
  return new InstancedBufferAttribute(values, field.size);
}
