import { BackSide, type Color, Mesh, ShaderMaterial, SphereGeometry, type Vector3 } from "three";
import type { Daylight } from "./daylight.ts";

export function glslOf(value: Vector3 | Color): string {
  return `vec3(${[...value].map((number) => number.toFixed(5)).join(", ")})`;
}

/** Shared with the parts, which reflect it. */
export const skyGlsl = /* glsl */ `
  uniform vec3 horizonColor;
  uniform vec3 zenithColor;
  uniform vec3 towardSun;
  uniform float daylight;

  vec3 skyToward(vec3 direction) {
    float height = 1.0 - pow(1.0 - clamp(direction.y, 0.0, 1.0), 7.0);
    vec3 air = mix(horizonColor, zenithColor, height);
    float nearSun = max(dot(direction, towardSun), 0.0);
    float glow = 0.3 * pow(nearSun, 24.0) + 0.6 * pow(nearSun, 500.0);
    float glare = mix(0.06, 1.0, daylight) * glow + smoothstep(0.9993, 0.9995, nearSun);
    return mix(air, vec3(1.0, 0.97, 0.88), min(glare, 1.0) * smoothstep(0.0, 0.04, towardSun.y));
  }
`;

const vertexShader = /* glsl */ `
  varying vec3 direction;

  void main() {
    direction = position;
    // Turned with the camera but not moved, and as deep as anything can be.
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 0.0)).xyww;
  }
`;

const fragmentShader = /* glsl */ `
  varying vec3 direction;
  ${skyGlsl}

  // A star in one of every few hundred cells of a grid that the sky passes through.
  float starlightToward(vec3 way) {
    vec3 cell = floor(way * 160.0);
    vec3 mixed = fract(cell * 0.1031);
    mixed += dot(mixed, mixed.zyx + 31.32);
    float chance = fract((mixed.x + mixed.y) * mixed.z);
    return smoothstep(0.992, 1.0, chance) * (1.0 - smoothstep(0.1, 0.35, length(way * 160.0 - cell - 0.5)));
  }

  void main() {
    vec3 way = normalize(direction);
    float stars = daylight < 0.2 ? starlightToward(way) * (1.0 - 5.0 * daylight) * smoothstep(0.02, 0.2, way.y) : 0.0;
    gl_FragColor = vec4(skyToward(way) + stars, 1.0);
    #include <colorspace_fragment>
  }
`;

export function makeSky({ uniforms }: Daylight): Mesh {
  const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, side: BackSide, depthWrite: false });
  const sky = new Mesh(new SphereGeometry(1, 16, 8), material);
  sky.frustumCulled = false;
  // Last of what is opaque, so that it costs nothing where it is hidden.
  sky.renderOrder = 2;
  return sky;
}
