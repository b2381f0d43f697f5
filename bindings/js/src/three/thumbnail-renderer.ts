import { Box3, OrthographicCamera, Scene, Sphere, Vector3, WebGLRenderer } from "three";
import type { Drawing } from "../index.ts";
import type { Sample } from "./samples.ts";

const pixels = 128;
/** A wall faces along x, and anything else toward +z. */
const towardViewer = new Vector3(1.25, 0.85, 1).normalize();

/** Takes small pictures of drawings, on a canvas of its own. */
export class ThumbnailRenderer {
  private readonly renderer = new WebGLRenderer({ alpha: true, antialias: true });
  private readonly scene = new Scene();

  constructor(private readonly subject: Sample) {
    this.renderer.setSize(pixels, pixels);
    this.scene.add(subject.group, subject.lights);
  }

  /** As a data address. */
  pictureOf(drawing: Drawing): string {
    this.subject.show(drawing);
    this.renderer.render(this.scene, cameraFraming(new Box3().setFromObject(this.subject.group)));
    return this.renderer.domElement.toDataURL();
  }

  dispose(): void {
    this.subject.show([]);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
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
