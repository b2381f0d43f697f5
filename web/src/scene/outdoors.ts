import { Fog, HemisphereLight, type PerspectiveCamera, type Scene } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { horizonColor, makeSky, towardSun } from "./sky.ts";

const shadowMapSize = 2048;
const shortestShadowRange = 60;

export interface Outlook {
  lens: PerspectiveCamera;
  /** To what is being looked at. */
  distance: number;
}

/** The sky, the sun and the haze, each kept to the scale of what the camera is looking at. */
export class Outdoors {
  private readonly sun = new SunLight("#fff1dc", 2.6);
  private readonly haze = new Fog(horizonColor);

  constructor(scene: Scene) {
    this.sun.position.copy(towardSun);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowMapSize);
    this.sun.shadow.radius = 1.5;
    scene.fog = this.haze;
    scene.add(this.sun, new HemisphereLight("#dbe8ff", "#c4bda4", 1.75), makeSky());
  }

  /** Beyond this there is only haze. */
  get visibility(): number {
    return this.haze.far;
  }

  surround(camera: Outlook, groundHeight: number): void {
    const eye = camera.lens.position;
    const scale = Math.max(camera.distance, eye.y - groundHeight);
    this.haze.near = 100 + 1.5 * scale;
    this.haze.far = 1200 + 10 * scale;

    // In steps, because shadows shimmer while their range changes.
    const range = Math.SQRT2 ** Math.ceil(2 * Math.log2(Math.max(2.5 * scale, shortestShadowRange)));
    this.sun.shadow.camera.far = range;
    this.sun.shadow.normalBias = range / shadowMapSize;
  }
}
