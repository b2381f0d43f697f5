import { Box3, type Camera, MathUtils, OrthographicCamera, PerspectiveCamera } from "three";
import type { Drawing } from "trowel";
import type { PreviewScene } from "./showcase.ts";
import type { Studio } from "./studio.ts";
import { distanceToFit, halfHeightAt, poseOf, type Turntable, turnAfter, turntableFrom } from "./turntable.ts";

/** One drawing, turning about the origin. */
export class PartPreviewScene implements PreviewScene {
  readonly restMilliseconds = 100;
  drawing: Drawing = [];
  turntable: Turntable = turntableFrom({});

  private shown: Drawing | null = null;
  private radius = 1;
  private turn = 35;

  draw(studio: Studio, seconds: number): boolean {
    if (this.drawing !== this.shown) {
      this.stage(studio);
    }
    this.turn = turnAfter(this.turn, this.turntable, seconds);
    const { turn, elevation } = poseOf(this.turntable, this.turn);
    // A part's front, where a wedge has its slope, is toward -z.
    studio.subject.group.rotation.y = Math.PI + MathUtils.degToRad(turn);
    const { width, height } = studio.renderer.domElement;
    studio.render(this.cameraAt(elevation, width / height));
    return this.turntable.speed > 0 && !this.turntable.isIsometric;
  }

  private stage({ subject }: Studio): void {
    this.shown = this.drawing;
    subject.show(this.drawing);
    subject.group.rotation.y = 0;
    const bounds = new Box3().setFromObject(subject.group);
    this.radius = bounds.isEmpty() ? 1 : bounds.max.max(bounds.min.negate()).length();
  }

  private cameraAt(elevation: number, aspect: number): Camera {
    const { fieldOfView, isIsometric } = this.turntable;
    const distance = distanceToFit(this.radius, aspect);
    const half = halfHeightAt(distance, fieldOfView);
    const [near, far] = [distance / 2, 2 * distance];
    const camera = isIsometric
      ? new OrthographicCamera(-half * aspect, half * aspect, half, -half, near, far)
      : new PerspectiveCamera(fieldOfView, aspect, near, far);
    camera.position.setFromSphericalCoords(distance, MathUtils.degToRad(90 - elevation), 0);
    camera.lookAt(0, 0, 0);
    return camera;
  }
}
