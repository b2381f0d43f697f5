import { Box3, OrthographicCamera, Sphere, Vector3 } from "three";
import type { Drawing } from "trowel";
import type { WorldView } from "trowel/three";
import { Studio } from "./studio.ts";

const pixels = 128;
/** A wall faces along x, and anything else toward +z. */
const towardViewer = new Vector3(1.25, 0.85, 1).normalize();

/** Takes small pictures of drawings, for the palette. */
export class ThumbnailRenderer {
  private readonly studio: Studio;

  constructor(world: WorldView) {
    this.studio = new Studio(world);
    this.studio.renderer.setSize(pixels, pixels);
  }

  /** As a data address. */
  pictureOf(drawing: Drawing): string {
    const { subject, renderer } = this.studio;
    subject.show(drawing);
    this.studio.render(cameraFraming(new Box3().setFromObject(subject.group)));
    return renderer.domElement.toDataURL();
  }
}

function cameraFraming(bounds: Box3): OrthographicCamera {
  const { center, radius } = bounds.getBoundingSphere(new Sphere());
  const camera = new OrthographicCamera();
  camera.position.copy(center).addScaledVector(towardViewer, 2 * radius);
  camera.lookAt(center);
  camera.updateMatrixWorld();
  const seen = bounds.clone().applyMatrix4(camera.matrixWorldInverse).getSize(new Vector3());
  const half = Math.max(seen.x, seen.y) / 2;
  Object.assign(camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far: 4 * radius });
  camera.updateProjectionMatrix();
  return camera;
}
