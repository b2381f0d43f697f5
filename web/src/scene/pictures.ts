import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  OrthographicCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Drawing } from "trowel";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import { sample } from "./markings.ts";

const pixels = 128;
/** A wall faces along x, and anything else toward +z. */
const towardViewer = new Vector3(1.25, 0.85, 1).normalize();

/** Takes small pictures of drawings, for the palette. */
export class Photographer {
  private readonly renderer = new WebGLRenderer({ alpha: true, antialias: true });
  private readonly scene = new Scene();
  private readonly subject: DrawingView;

  constructor(looks: Looks) {
    this.subject = new DrawingView(looks);
    const sun = new DirectionalLight("#fff1dc", 2.4);
    sun.position.set(2, 3, 0.6);
    this.scene.add(this.subject.group, sun, new HemisphereLight("#dbe8ff", "#c4bda4", 1.9));
    this.renderer.setSize(pixels, pixels);
  }

  /** As a data address. */
  pictureOf(drawing: Drawing): string {
    this.subject.show(drawing, sample);
    this.renderer.render(this.scene, cameraFraming(new Box3().setFromObject(this.subject.group)));
    return this.renderer.domElement.toDataURL();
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
