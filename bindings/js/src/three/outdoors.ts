import { Fog, HemisphereLight, type Object3D, type Scene } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { horizonColor, makeSky, towardSun } from "./sky.ts";

const shadowMapSize = 2048;
const shortestShadowRange = 60;

/** The sky, the sun and the haze, each kept to the scale of what the camera is looking at. */
export class Outdoors {
  private readonly sun = new SunLight("#fff1dc", 2.6);
  private readonly sky = makeSky();
  private readonly haze = new Fog(horizonColor);

  constructor(
    private readonly scene: Scene,
    holder: Object3D,
  ) {
    this.sun.position.copy(towardSun);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowMapSize);
    this.sun.shadow.radius = 1.5;
    scene.fog = this.haze;
    holder.add(this.sun, new HemisphereLight("#dbe8ff", "#c4bda4", 1.75), this.sky);
  }

  /** Beyond this there is only haze. */
  get visibility(): number {
    return this.haze.far;
  }

  dispose(): void {
    this.sun.dispose();
    this.scene.fog = this.scene.fog === this.haze ? null : this.scene.fog;
  }

  /** For ground that is see-through, which leaves no depth to keep the sky behind it. */
  setSkyFirst(isFirst: boolean): void {
    this.sky.renderOrder = isFirst ? -3 : 2;
  }

  surround(scale: number): void {
    this.haze.near = 100 + 1.5 * scale;
    this.haze.far = 1200 + 10 * scale;

    // In steps, because shadows shimmer while their range changes.
    const range = Math.SQRT2 ** Math.ceil(2 * Math.log2(Math.max(2.5 * scale, shortestShadowRange)));
    this.sun.shadow.camera.far = range;
    this.sun.shadow.normalBias = range / shadowMapSize;
  }
}
