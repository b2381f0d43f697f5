// Turns the meshes of a glTF scene into plain geometry, which can be drawn in instanced batches.

import {
  type BufferAttribute,
  BufferGeometry,
  Float32BufferAttribute,
  InstancedMesh,
  type InterleavedBufferAttribute,
  Matrix4,
  type Mesh,
  SkinnedMesh,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** All that a mesh shows, in the frame of its scene. */
export function bakedGeometryOf(mesh: Mesh): BufferGeometry {
  const posed = posedGeometryOf(mesh);
  return mergeGeometries(placementsOf(mesh).map((placement) => transformed(posed, placement)));
}

function placementsOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) {
    return [mesh.matrixWorld];
  }
  return Array.from({ length: mesh.count }, (_, index) =>
    mesh.getMatrixAt(index, new Matrix4()).premultiply(mesh.matrixWorld),
  );
}

/** With its morph targets and its skin applied as they stand. */
function posedGeometryOf(mesh: Mesh): BufferGeometry {
  const { skinIndex: _joints, skinWeight: _weights, ...attributes } = mesh.geometry.attributes;
  const geometry = new BufferGeometry().setIndex(mesh.geometry.getIndex());
  for (const [name, attribute] of Object.entries(attributes)) {
    if (!("isInstancedBufferAttribute" in attribute)) {
      geometry.setAttribute(name, unpacked(attribute));
    }
  }
  const { position, normal } = geometry.attributes;
  const [point, direction] = [new Vector3(), new Vector3()];
  for (let vertex = 0; position !== undefined && vertex < position.count; ++vertex) {
    if (mesh instanceof SkinnedMesh && normal !== undefined) {
      point.fromBufferAttribute(position, vertex);
      mesh.applyBoneTransform(vertex, direction.fromBufferAttribute(normal, vertex).add(point));
      direction.sub(mesh.applyBoneTransform(vertex, point)).normalize();
      normal.setXYZ(vertex, direction.x, direction.y, direction.z);
    }
    mesh.getVertexPosition(vertex, point);
    position.setXYZ(vertex, point.x, point.y, point.z);
  }
  return geometry;
}

/** A packed model has small integers, which could not hold what a transform makes of them. */
function unpacked(packed: BufferAttribute | InterleavedBufferAttribute): BufferAttribute {
  const { count, itemSize } = packed;
  const numbers = Float32Array.from({ length: count * itemSize }, (_, index) =>
    packed.getComponent(Math.floor(index / itemSize), index % itemSize),
  );
  return new Float32BufferAttribute(numbers, itemSize);
}

function transformed(original: BufferGeometry, transform: Matrix4): BufferGeometry {
  const geometry = original.clone();
  const order = [...(geometry.getIndex()?.array ?? Array(geometry.getAttribute("position").count).keys())];
  // A mirrored node's triangles would face inward.
  return geometry.setIndex(transform.determinant() < 0 ? order.reverse() : order).applyMatrix4(transform);
}
