import {
  Color,
  DataTexture,
  FloatType,
  type Material,
  MathUtils,
  Matrix4,
  RedIntegerFormat,
  RGBAFormat,
  UnsignedShortType,
  Vector3,
} from "three";
import type { PlacedLight } from "../values.ts";
import { Daylight } from "./daylight.ts";
import { LightGrid, lightsPerCell } from "./light-grid.ts";
import { type Extension, extendFurther } from "./shaders.ts";

const texelsPerLight = 3;

// three.js would try every light at every pixel. Here a pixel looks up the few that reach its cell of the world.
const lightsExtension: Extension = {
  varyings: "",
  vertex: { after: {} },
  fragment: {
    declarations: /* glsl */ `
      #ifdef HAS_PLACED_LIGHTS
        uniform highp sampler2D placedLights;
        uniform highp usampler2D lightCells;
        uniform vec3 lightGridOrigin;
        uniform vec3 lightGridSize;
        uniform ivec3 lightCellCounts;
        uniform float lightCellSize;
        uniform float lightDaylight;

        vec3 lightFrom(int number, vec3 point, vec3 facing) {
          vec4 place = texelFetch(placedLights, ivec2(0, number), 0);
          vec3 toLight = place.xyz - point;
          float away = max(length(toLight), 1e-4);
          float nearness = 1.0 - away / place.w;
          float slant = dot(facing, toLight) / away;
          if (nearness <= 0.0 || slant <= 0.0) return vec3(0.0);
          vec4 color = texelFetch(placedLights, ivec2(1, number), 0);
          vec4 cone = texelFetch(placedLights, ivec2(2, number), 0);
          // The root keeps a floor lit where a low torch only grazes it.
          return color.rgb * nearness * nearness * sqrt(slant) * smoothstep(color.w, cone.w, -dot(cone.xyz, toLight) / away);
        }

        // The point is measured from the grid's origin.
        vec3 placedLightAt(vec3 point, vec3 facing) {
          if (any(lessThan(point, vec3(0.0))) || any(greaterThanEqual(point, lightGridSize))) return vec3(0.0);
          ivec3 cell = ivec3(point / lightCellSize) % lightCellCounts;
          ivec2 first = ivec2(cell.x * ${lightsPerCell}, cell.y * lightCellCounts.z + cell.z);
          vec3 sum = vec3(0.0);
          for (int place = 0; place < ${lightsPerCell}; ++place) {
            int number = int(texelFetch(lightCells, first + ivec2(place, 0), 0).r);
            if (number == 0) break;
            sum += lightFrom(number - 1, point, facing);
          }
          // Many lights in one spot keep their colour, and do not burn out to white.
          return mix(2.6, 0.8, lightDaylight) * sum / (1.0 + max(sum.r, max(sum.g, sum.b)));
        }
      #endif
    `,
    after: {
      lights_fragment_end: /* glsl */ `
        #ifdef HAS_PLACED_LIGHTS
          vec3 inLightGrid = geometryPosition * mat3(viewMatrix) + (cameraPosition - lightGridOrigin);
          reflectedLight.directDiffuse += diffuseColor.rgb * placedLightAt(inLightGrid, normal * mat3(viewMatrix));
        #endif
      `,
    },
  },
};

/** The time of day and the world's lights, for the materials that follow them. */
export class Lighting {
  readonly daylight = new Daylight();
  private readonly uniforms = {
    placedLights: { value: new DataTexture() },
    lightCells: { value: new DataTexture() },
    lightGridOrigin: { value: new Vector3() },
    lightGridSize: { value: new Vector3() },
    lightCellCounts: { value: new Vector3() },
    lightCellSize: { value: 1 },
    lightDaylight: this.daylight.uniforms.daylight,
  };
  private readonly materials = new Set<Material>();
  /** Once it is on it stays on, since each change compiles every shader again. */
  private isOn = false;
  private lights: PlacedLight[] = [];
  private readonly motion = new Matrix4();

  /** The material has to be one that three.js lights. */
  follow<Lit extends Material>(material: Lit): Lit {
    extendFurther(material, lightsExtension, this.uniforms);
    this.materials.add(material);
    material.addEventListener("dispose", () => this.materials.delete(material));
    this.switchOver(material);
    return material;
  }

  /** Null keeps the lights as they are. The selected ones are moved by `motion`. True if what shows has changed. */
  show(lights: PlacedLight[] | null, motion: Matrix4): boolean {
    const hasMoved = !motion.equals(this.motion) && this.lights.some(({ selected }) => selected);
    const isNew = lights !== null && lights.length + this.lights.length > 0;
    this.motion.copy(motion);
    this.lights = lights ?? this.lights;
    if (this.lights.length === 0) {
      this.uniforms.lightGridSize.value.setScalar(0);
    } else if (isNew || hasMoved) {
      this.upload();
    }
    return isNew || hasMoved;
  }

  dispose(): void {
    this.uniforms.placedLights.value.dispose();
    this.uniforms.lightCells.value.dispose();
  }

  private upload(): void {
    const still = new Matrix4();
    const lights = this.lights.map((light) => ({
      ...light,
      position: new Vector3(...light.position).applyMatrix4(light.selected ? this.motion : still),
      direction: new Vector3(...light.direction).transformDirection(light.selected ? this.motion : still),
    }));
    const { bounds, cellSize, counts, cells } = new LightGrid(lights);

    const numbers = new Float32Array(4 * texelsPerLight * lights.length);
    const color = new Color();
    for (const [index, light] of lights.entries()) {
      const { x, y, z } = light.position.sub(bounds.min);
      const { r, g, b } = color.setHex(light.color).multiplyScalar(light.brightness);
      const [edge, core] = coneOf(light.angle);
      numbers.set([x, y, z, light.range, r, g, b, edge, ...light.direction, core], 4 * texelsPerLight * index);
    }

    this.dispose();
    const { uniforms } = this;
    uniforms.placedLights.value = new DataTexture(numbers, texelsPerLight, lights.length, RGBAFormat, FloatType);
    uniforms.lightCells.value = new DataTexture(
      cells,
      counts.x * lightsPerCell,
      counts.y * counts.z,
      RedIntegerFormat,
      UnsignedShortType,
    );
    uniforms.placedLights.value.needsUpdate = true;
    uniforms.lightCells.value.needsUpdate = true;
    uniforms.lightGridOrigin.value.copy(bounds.min);
    bounds.getSize(uniforms.lightGridSize.value);
    uniforms.lightCellCounts.value.copy(counts);
    uniforms.lightCellSize.value = cellSize;
    this.switchOn();
  }

  private switchOn(): void {
    if (!this.isOn) {
      this.isOn = true;
      for (const material of this.materials) {
        this.switchOver(material);
      }
    }
  }

  private switchOver(material: Material): void {
    material.defines = { ...material.defines, HAS_PLACED_LIGHTS: this.isOn };
    material.needsUpdate = true;
  }
}

/** The cosines of the angles at which a light's cone ends, and at which it starts to fade. */
function coneOf(degrees: number): [edge: number, core: number] {
  const half = MathUtils.degToRad(degrees / 2);
  return degrees === 0 ? [-3, -2] : [Math.cos(half), Math.cos(0.6 * half) + 1e-6];
}
