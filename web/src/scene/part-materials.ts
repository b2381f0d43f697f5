import { type Material, MeshPhongMaterial } from "three";
import { groundColor } from "./ground.ts";
import { blendingOf, type Marking } from "./markings.ts";
import { extendShader } from "./shaders.ts";
import { glslOf, skyGlsl } from "./sky.ts";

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

/** A part's own look comes with its instance, so all parts share a few of these. */
export function makePartMaterial(marking: Marking, translucent: boolean, materialNames: string[]): Material {
  const material = new MeshPhongMaterial({ shininess: 24, ...blendingOf(marking, translucent) });
  material.defines = { NEON: materialNames.indexOf("neon") };
  const uniforms = {
    wash: { value: marking.wash },
    outline: { value: marking.outline },
    outlinePixels: { value: marking.outlinePixels },
    opacityRange: { value: marking.opacity },
  };
  extendShader(material, { varyings, vertex, fragment }, uniforms);
  return material;
}
