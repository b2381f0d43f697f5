import { Color, type Material, MeshPhongMaterial, Vector4 } from "three";
import type { Batch, Ghost } from "trowel";
import { groundColor } from "./ground.ts";
import { extendShader } from "./shaders.ts";
import { glslOf, skyGlsl } from "./sky.ts";

/** What is laid over a part's own colour, to show its state. */
interface Marking {
  /** A colour, and how much of it, over the faces. */
  wash: Vector4;
  /** The same along the edges. */
  outline: Vector4;
  outlinePixels: number;
  /** Opacity is kept between these. */
  opacity: [least: number, most: number];
}

function tint(color: string, amount: number): Vector4 {
  return new Vector4(...new Color(color), amount);
}

const markings = {
  plain: { wash: tint("#000", 0), outline: tint("#000", 0.3), outlinePixels: 1, opacity: [0, 1] },
  selected: { wash: tint("#2f9bff", 0.13), outline: tint("#4fc3ff", 0.95), outlinePixels: 1.6, opacity: [0.2, 1] },
  ghost: { wash: tint("#fff", 0.08), outline: tint("#fff", 1), outlinePixels: 1.8, opacity: [0.3, 0.62] },
  refused: { wash: tint("#ff2d2d", 0.7), outline: tint("#ffb3b3", 1), outlinePixels: 1.8, opacity: [0.3, 0.62] },
} satisfies Record<string, Marking>;

const vertex = {
  declarations: "attribute vec4 paint; attribute vec2 finish; attribute vec4 edges;",
  after: {
    begin_vertex: /* glsl */ `
      vec3 linear = mix(pow((paint.rgb + 0.055) / 1.055, vec3(2.4)), paint.rgb / 12.92, step(paint.rgb, vec3(0.04045)));
      partPaint = vec4(linear, paint.a);
      partReflectance = finish.x;
      partGlow = float(int(finish.y) == NEON);
      toEdges = edges;
    `,
  },
};

const fragment = {
  declarations: /* glsl */ `
    uniform vec4 wash;
    uniform vec4 outline;
    uniform float outlinePixels;
    uniform vec2 opacityRange;
    ${skyGlsl}

    // How much of this pixel the outline covers. On a face of a few pixels it fades, or it would be all there is.
    float outlineCover(vec3 normal, vec3 toEye) {
      vec4 perPixel = max(fwidth(toEdges), 1e-6);
      vec4 covers = 1.0 - smoothstep(0.0, 1.4 * outlinePixels, toEdges / perPixel);
      covers *= 1.0 - 0.8 * smoothstep(0.04, 0.3, perPixel);
      // A ball has no edges, so what stands out is its rim.
      float isRound = step(3.999, dot(toEdges, vec4(1.0)));
      float rim = isRound * (1.0 - smoothstep(0.15, 0.4, dot(normal, toEye)));
      return max(max(max(covers.x, covers.y), max(covers.z, covers.w)), rim);
    }

    vec3 reflectionIn(vec3 normal, vec3 toEye) {
      vec3 direction = (vec4(reflect(-toEye, normal), 0.0) * viewMatrix).xyz;
      return mix(${glslOf(groundColor)}, skyToward(direction), smoothstep(-0.1, 0.0, direction.y));
    }
  `,
  after: {
    color_fragment: "diffuseColor = vec4(partPaint.rgb, clamp(partPaint.a, opacityRange.x, opacityRange.y));",
    envmap_fragment: /* glsl */ `
      // Where the sun does not reach, this is all that tells one wall from the next.
      outgoingLight *= 0.8 + 0.3 * max(dot(normal, normalize(geometryViewDir + vec3(-0.5, 0.3, 0.0))), 0.0);
      outgoingLight = mix(outgoingLight, reflectionIn(normal, geometryViewDir), 0.7 * partReflectance);
      outgoingLight = mix(outgoingLight, 1.15 * partPaint.rgb, partGlow);
      outgoingLight = mix(outgoingLight, wash.rgb, wash.a);
      float cover = outline.a * outlineCover(normal, geometryViewDir);
      outgoingLight = mix(outgoingLight, outline.rgb, cover);
      // So even a part that is wholly transparent can be found.
      diffuseColor.a = mix(diffuseColor.a, 1.0, cover);
    `,
  },
};

const varyings = /* glsl */ `
  flat varying vec4 partPaint;
  flat varying float partReflectance;
  flat varying float partGlow;
  varying vec4 toEdges;
`;

/** The few materials that every part is drawn with. A part's own look comes with its instance. */
export class PartMaterials {
  private readonly made = new Map<string, Material>();

  constructor(private readonly materialNames: string[]) {}

  forBatch(batch: Batch): Material {
    return this.find(batch.selected ? "selected" : "plain", batch.translucent);
  }

  forGhost(ghost: Ghost): Material {
    return this.find(ghost.refusal === null ? "ghost" : "refused", true);
  }

  private find(name: keyof typeof markings, translucent: boolean): Material {
    const key = `${name} ${translucent}`;
    const material = this.made.get(key) ?? this.make(markings[name], translucent);
    this.made.set(key, material);
    return material;
  }

  private make(marking: Marking, translucent: boolean): Material {
    const material = new MeshPhongMaterial({ shininess: 24, transparent: translucent, depthWrite: !translucent });
    material.defines = { NEON: this.materialNames.indexOf("neon") };
    const uniforms = {
      wash: { value: marking.wash },
      outline: { value: marking.outline },
      outlinePixels: { value: marking.outlinePixels },
      opacityRange: { value: marking.opacity },
    };
    extendShader(material, { varyings, vertex, fragment }, uniforms);
    return material;
  }
}
