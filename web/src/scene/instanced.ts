import { InstancedBufferAttribute, InstancedMesh, type Material } from "three";
import { type Instances, instanceLayout } from "trowel";
import { models } from "./models.ts";

/** One draw call for all of the core's instances. */
export function meshOf({ shape, origin, instances }: Instances, material: Material): InstancedMesh {
  const geometry = models[shape].clone();
  geometry.setAttribute("paint", attributeOf(instances, instanceLayout.color));
  geometry.setAttribute("finish", attributeOf(instances, instanceLayout.finish));
  const mesh = new InstancedMesh(geometry, material, 0);
  mesh.instanceMatrix = attributeOf(instances, instanceLayout.transform);
  mesh.count = mesh.instanceMatrix.count;
  mesh.position.set(...origin);
  return mesh;
}

export function discard(mesh: InstancedMesh): void {
  mesh.removeFromParent();
  mesh.geometry.dispose();
  mesh.dispose();
}

function attributeOf(instances: Float32Array, field: { offset: number; size: number }): InstancedBufferAttribute {
  const count = instances.length / instanceLayout.stride;
  const values = new Float32Array(count * field.size);
  for (let index = 0; index < count; ++index) {
    const start = index * instanceLayout.stride + field.offset;
    values.set(instances.subarray(start, start + field.size), index * field.size);
  }
  return new InstancedBufferAttribute(values, field.size);
}
