import { Fog, HemisphereLight, type Mesh, type Object3D, type Scene } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import type { Daylight } from "./daylight.ts";
import { makeSky } from "./sky.ts";

const sunIntensity = 2.6;
const shadowMapSize = 2048;
const shortestShadowRange = 60;

/** The sky, the sun and the haze, each kept to the scale of what the camera is looking at. */
export class Outdoors {
  private readonly sun = new SunLight();
  private readonly skylight = new HemisphereLight(undefined, undefined, 1.75);
  private readonly sky: Mesh;
  private readonly haze = new Fog(0);

  constructor(
    private readonly scene: Scene,
    holder: Object3D,
    private readonly daylight: Daylight,
  ) {
    this.sky = makeSky(daylight);
    this.followDaylight();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowMapSize);
    this.sun.shadow.radius = 1.5;
    scene.fog = this.haze;
    holder.add(this.sun, this.skylight, this.sky);
  }

  /** True if that has changed the light. */
  setHour(hour: number): boolean {
    const hasChanged = this.daylight.setHour(hour);
    this.followDaylight();
    return hasChanged;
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

  private followDaylight(): void {
    const { tints, uniforms, directShare } = this.daylight;
    this.sun.position.copy(uniforms.towardSun.value);
    this.sun.color.copy(tints.direct);
    this.sun.intensity = sunIntensity * directShare;
    this.skylight.color.copy(tints.fromAbove);
    this.skylight.groundColor.copy(tints.fromBelow);
    this.haze.color.copy(tints.horizon);
  }
}
