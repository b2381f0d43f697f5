import { Color, MathUtils, Vector3 } from "three";

/** The hour that a game has unless it says otherwise, and at which samples are shown. */
export const usualHour = 14;

/** The sun at noon. It rises toward +x, and sets toward -x. */
const noon = new Vector3(0, 0.762, 0.647).normalize();

type Tints = Record<"horizon" | "zenith" | "direct" | "fromAbove" | "fromBelow", Color>;

function tints(horizon: string, zenith: string, direct: string, fromAbove: string, fromBelow: string): Tints {
  return {
    horizon: new Color(horizon),
    zenith: new Color(zenith),
    direct: new Color(direct),
    fromAbove: new Color(fromAbove),
    fromBelow: new Color(fromBelow),
  };
}

const day = tints("#d3e7f7", "#2f86e0", "#fff1dc", "#dbe8ff", "#c4bda4");
const twilight = tints("#f0ad7e", "#46609f", "#ff9a55", "#a79cb8", "#7a6760");
// Bright enough to build by.
const night = tints("#1b2643", "#060a18", "#4c5c8c", "#414d78", "#2a2d3f");

/** The colours of the sky and of the light that it gives, at one time of day. */
export class Daylight {
  readonly tints = tints("#000", "#000", "#000", "#000", "#000");
  readonly uniforms = {
    horizonColor: { value: this.tints.horizon },
    zenithColor: { value: this.tints.zenith },
    /** Or by night toward the moon. */
    towardSun: { value: new Vector3() },
    /** From 0 at night to 1 by day. */
    daylight: { value: 1 },
  };
  /** The share of the direct light, which fades out as the sun and the moon change places. */
  directShare = 1;
  private hour = Number.NaN;

  constructor() {
    this.setHour(usualHour);
  }

  /** True if that is another hour. */
  setHour(hour: number): boolean {
    if (hour === this.hour) {
      return false;
    }
    this.hour = hour;
    const angle = ((hour - 12) * Math.PI) / 12;
    const toward = this.uniforms.towardSun.value.copy(noon).multiplyScalar(Math.cos(angle)).setX(-Math.sin(angle));
    const height = toward.y;
    if (height < 0) {
      toward.negate().setZ(-toward.z);
    }

    const [far, share] = height < 0 ? [night, -height / 0.16] : [day, height / 0.34];
    for (const name of Object.keys(day) as (keyof Tints)[]) {
      this.tints[name].lerpColors(twilight[name], far[name], MathUtils.smoothstep(share, 0, 1));
    }
    this.uniforms.daylight.value = MathUtils.smoothstep(height, -0.16, 0.3);
    this.directShare = height < 0 ? MathUtils.smoothstep(-height, 0.05, 0.2) : MathUtils.smoothstep(height, 0, 0.1);
    return true;
  }
}
