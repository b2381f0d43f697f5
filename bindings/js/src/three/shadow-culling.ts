import { Box3, type Camera, Frustum, type InstancedMesh, Matrix4, Vector3 } from "three";

/** Where shadows go. */
export interface Shading {
  towardSun: Vector3;
  /** Nothing that takes shadows is below this, apart from the meshes themselves. */
  floor: number;
}

/** A shadow is followed no further than this. */
const longestShadow = 1e5;

/**
 * Lets only those of the meshes cast shadows whose shadows may fall within the camera's view. A shadow map covers
 * several times as much, and drawing it would otherwise take most of a frame's draw calls.
 */
export function cullShadows(meshes: InstancedMesh[], camera: Camera, { towardSun, floor }: Shading): void {
  camera.updateWorldMatrix(true, false);
  const { planes } = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  );
  const lowest = meshes.reduce(
    (least, { boundingBox, position }) => Math.min(least, position.y + (boundingBox?.min.y ?? 0)),
    floor,
  );
  const [box, corner] = [new Box3(), new Vector3()];
  for (const mesh of meshes) {
    const { min, max } = box.copy(mesh.boundingBox ?? box).translate(mesh.position);
    const length = towardSun.y > 0 ? Math.min((max.y - lowest) / towardSun.y, longestShadow) : longestShadow;
    mesh.castShadow = planes.every(({ normal, constant }) => {
      corner.set(normal.x > 0 ? max.x : min.x, normal.y > 0 ? max.y : min.y, normal.z > 0 ? max.z : min.z);
      return normal.dot(corner) + constant + length * Math.max(0, -normal.dot(towardSun)) >= 0;
    });
  }
}
