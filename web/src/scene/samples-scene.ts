import { Matrix4, OrthographicCamera, Vector3 } from "three";
import { type Drawing, instanceLayout } from "trowel";
import type { MaterialLook } from "trowel/three";
import type { PreviewScene } from "./showcase.ts";
import type { Studio } from "./studio.ts";

export interface Sample {
  /** Its number. */
  material: number;
  /** Null for the one that suits the material. */
  color: number | null;
  /** What it is drawn over. */
  element: Element;
}

/** In world units: small, so that a few bricks fill a face. */
const cubeSide = 1.4;
const elementWidth = 1.75 * cubeSide;
const elevation = 0.45;
const radiansASecond = 0.7;
const longestBakeMilliseconds = 120;

/** A turning cube over each of some elements, all in one canvas and two draw calls. */
export class SamplesScene implements PreviewScene {
  readonly restMilliseconds = 250;
  samples: Sample[] = [];
  isStill = false;

  private readonly camera = new OrthographicCamera();
  private turn = -0.6;

  constructor(private readonly materials: MaterialLook[]) {
    this.camera.rotation.x = -elevation;
    this.camera.updateMatrixWorld();
  }

  draw(studio: Studio, seconds: number): boolean {
    const isBaking = this.bakeFor(Math.min(500 * seconds, longestBakeMilliseconds));
    const frame = studio.renderer.domElement.getBoundingClientRect();
    const unitsAPixel = elementWidth / (this.samples[0]?.element.getBoundingClientRect().width || 1);
    this.turn += this.isStill ? 0 : radiansASecond * seconds;
    const [right, bottom] = [frame.width * unitsAPixel, -frame.height * unitsAPixel];
    Object.assign(this.camera, { left: 0, right, top: 0, bottom, near: -4 * cubeSide, far: 4 * cubeSide });
    this.camera.updateProjectionMatrix();
    studio.subject.show(this.drawingIn(frame, unitsAPixel));
    studio.render(this.camera);
    return isBaking || !this.isStill;
  }

  /** Baking every texture at once would freeze the page, so it gets about half the time. True if some are left. */
  private bakeFor(milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    for (const { material } of this.samples) {
      if (performance.now() > deadline) {
        return true;
      }
      this.materials[material]?.prepare();
    }
    return false;
  }

  private drawingIn(frame: DOMRect, unitsAPixel: number): Drawing {
    return [false, true].map((translucent) => {
      const alike = this.samples.filter(({ material }) => this.materials[material]?.isClear === translucent);
      const instances = new Float32Array(alike.length * instanceLayout.stride);
      for (const [index, each] of alike.entries()) {
        const { x, y, width, height } = each.element.getBoundingClientRect();
        const seen = new Vector3(x + width / 2 - frame.x, frame.y - y - height / 2, 0).multiplyScalar(unitsAPixel);
        this.write(instances.subarray(index * instanceLayout.stride), each, this.camera.localToWorld(seen));
      }
      return { model: "", shape: "block", translucent, origin: [0, 0, 0], instances };
    });
  }

  private write(instance: Float32Array, { material, color }: Sample, position: Vector3): void {
    const look = this.materials[material];
    const transform = new Matrix4().makeRotationY(this.turn).scale(new Vector3().setScalar(cubeSide));
    const channels = [16, 8, 0].map((shift) => (((color ?? look?.tint ?? 0) >> shift) & 255) / 255);
    instance.set(transform.setPosition(position).elements, instanceLayout.transform.offset);
    instance.set([...channels, 1], instanceLayout.color.offset);
    const shown = look?.isReady() ? material : this.materials.findIndex(({ name }) => name === "smooth_plastic");
    instance.set([0, shown], instanceLayout.finish.offset);
  }
}
