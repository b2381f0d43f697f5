import { BackSide, Color, Mesh, ShaderMaterial, SphereGeometry, Vector3 } from "three";

export const towardSun = new Vector3(-0.5, 0.66, 0.56).normalize();
export const horizonColor = new Color("#d3e7f7");
const zenithColor = new Color("#2f86e0");

export function glslOf(value: Vector3 | Color): string {
  return `vec3(${[...value].map((number) => number.toFixed(5)).join(", ")})`;
}

/** Shared with the parts, which reflect it. */
export const skyGlsl = /* glsl */ `
  vec3 skyToward(vec3 direction) {
    float height = 1.0 - pow(1.0 - clamp(direction.y, 0.0, 1.0), 7.0);
    vec3 air = mix(${glslOf(horizonColor)}, ${glslOf(zenithColor)}, height);
    float nearSun = max(dot(direction, ${glslOf(towardSun)}), 0.0);
    float glare = 0.3 * pow(nearSun, 24.0) + 0.6 * pow(nearSun, 500.0) + smoothstep(0.9993, 0.9995, nearSun);
    return mix(air, vec3(1.0, 0.97, 0.88), min(glare, 1.0));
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

  void main() {
    gl_FragColor = vec4(skyToward(normalize(direction)), 1.0);
    #include <colorspace_fragment>
  }
`;

export function makeSky(): Mesh {
  const material = new ShaderMaterial({ vertexShader, fragmentShader, side: BackSide, depthWrite: false });
  const sky = new Mesh(new SphereGeometry(1, 16, 8), material);
  sky.frustumCulled = false;
  // Last of what is opaque, so that it costs nothing where it is hidden.
  sky.renderOrder = 2;
  return sky;
}
