import { type Material, MeshPhongMaterial } from "three";
import { type Cut, partClipping } from "./cut.ts";
import { groundColor } from "./ground.ts";
import { paintExtension } from "./instance-glsl.ts";
import type { Lighting } from "./lighting.ts";
import { blendingOf, type Marking } from "./markings.ts";
import { type Extension, extendShader } from "./shaders.ts";
import { glslOf, skyGlsl } from "./sky.ts";
import type { TextureLibrary } from "./textures/library.ts";
import { surfaceExtension } from "./textures/surface.ts";

/** How a material takes the light: its colour, gloss, reflections, glow and opacity. */
const finishExtension: Extension = {
  varyings: "flat varying float partReflectance;",
  vertex: { after: { begin_vertex: "partReflectance = finish.x;" } },
  fragment: {
    declarations: /* glsl */ `
      ${skyGlsl}

      vec3 surroundingsToward(vec3 direction) {
        return mix(${glslOf(groundColor)} * mix(0.06, 1.0, daylight), skyToward(direction), smoothstep(-0.1, 0.0, direction.y));
      }

      // Blurred, and nearly without colour, or steel would be as green as the grass and gold as blue as the sky.
      vec3 sheenToward(vec3 direction) {
        vec3 sheen = mix(vec3(0.42, 0.42, 0.38), vec3(0.86, 0.93, 1.05), smoothstep(-0.6, 0.25, direction.y));
        return mix(0.1, 1.0, daylight) * sheen * (1.0 + 0.4 * sin(5.0 * direction.x + 3.0 * direction.z + 4.0 * direction.y));
      }
    `,
    after: {
      color_fragment: /* glsl */ `
        // Shades and accents are judged by eye, and squaring brings them near enough to linear light.
        vec3 mixed = texel.shade * mix(sqrt(partPaint.rgb), sqrt(partAccent.rgb), texel.accent);
        vec3 albedo = mixed * mixed;
        float gloss = partFinish.x * (1.0 - texel.accent);
        float metalness = partFinish.y * (1.0 - texel.accent);
        diffuseColor = vec4(albedo * (1.0 - 0.65 * metalness), partPaint.a);
      `,
      lights_phong_fragment: /* glsl */ `
        material.specularColor = mix(vec3(0.0056 + 0.07 * gloss * gloss), 0.22 * albedo, metalness);
        material.specularShininess = 24.0 + 110.0 * gloss * gloss * gloss;
      `,
      envmap_fragment: /* glsl */ `
        // Where the sun does not reach, this is all that tells one wall from the next.
        outgoingLight *= 0.8 + 0.3 * max(dot(normal, normalize(geometryViewDir + vec3(-0.5, 0.3, 0.0))), 0.0);
        float slant = 1.0 - abs(dot(normal, geometryViewDir));
        vec3 mirrored = (vec4(reflect(-geometryViewDir, normal), 0.0) * viewMatrix).xyz;
        if (gloss > 0.0) {
          vec3 sheen = sheenToward(mirrored);
          outgoingLight += 0.75 * metalness * albedo * sheen;
          outgoingLight = mix(outgoingLight, sheen, gloss * gloss * (0.03 + 0.5 * slant * slant * slant) * (1.0 - metalness));
        }
        if (partReflectance > 0.0) {
          outgoingLight = mix(outgoingLight, surroundingsToward(mirrored), 0.7 * partReflectance);
        }

        // What glows is hottest, and so whitest, where it is seen squarely or where its accent is fullest.
        float whiteness = 0.45 * pow2(1.0 - slant) * (1.0 - partFinish.w) * max(albedo.r, max(albedo.g, albedo.b));
        outgoingLight = mix(outgoingLight, 1.1 * albedo + whiteness, partFinish.z);
        outgoingLight += partAccent.a * texel.accent * (partAccent.rgb + vec3(0.5, 0.42, 0.03) * pow4(texel.accent));

        float seenThrough = partFinish.w * (1.0 - slant * slant * slant) * (1.0 - texel.accent);
        diffuseColor.a *= 1.0 - seenThrough * (1.0 - partReflectance * 0.6) * (1.0 - min(reflectedLight.directSpecular.g, 1.0));
      `,
    },
  },
};

const markingExtension: Extension = {
  varyings: "varying vec4 toEdges;",
  vertex: { declarations: "attribute vec4 edges;", after: { begin_vertex: "toEdges = edges;" } },
  fragment: {
    declarations: /* glsl */ `
      uniform vec4 wash;
      uniform vec4 outline;
      uniform float outlinePixels;
      uniform vec2 opacityRange;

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
    `,
    after: {
      envmap_fragment: /* glsl */ `
        float cover = outline.a * outlineCover(nonPerturbedNormal, geometryViewDir);
        // What glows or is clear has bright edges, not dark ones.
        vec3 edge = outline.rgb == vec3(0.0) ? (outgoingLight + 0.6 * max(daylight, partFinish.z)) * step(0.01, partFinish.z + partFinish.w) : outline.rgb;
        outgoingLight = mix(mix(outgoingLight, wash.rgb, wash.a), edge, cover);
        // So even a part that is wholly transparent can be found.
        diffuseColor.a = mix(clamp(diffuseColor.a, opacityRange.x, opacityRange.y), 1.0, cover);
      `,
    },
  },
};

/** A part's own look comes with its instance, so all parts share a few of these, and those share one program. */
export function makePartMaterial(
  marking: Marking,
  translucent: boolean,
  library: TextureLibrary,
  cut: Cut,
  lighting: Lighting,
): Material {
  const material = new MeshPhongMaterial(blendingOf(marking, translucent));
  material.defines = { MATERIAL_COUNT: library.recipes.length };
  material.onBeforeRender = (renderer) => library.sendTo(renderer);
  extendShader(material, [partClipping, paintExtension, surfaceExtension, finishExtension, markingExtension], {
    ...library.uniforms,
    ...cut.uniforms,
    ...lighting.daylight.uniforms,
    wash: { value: marking.wash },
    outline: { value: marking.outline },
    outlinePixels: { value: marking.outlinePixels },
    opacityRange: { value: material.transparent ? marking.opacity : [1, 1] },
  });
  return cut.follow(lighting.follow(material));
}
