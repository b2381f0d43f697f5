import { BoxGeometry, CustomBlending, type Material, MeshBasicMaterial, OneFactor } from "three";
import { type Cut, cutGlsl } from "./cut.ts";
import { paintExtension, solidExtension } from "./instance-glsl.ts";
import { type Extension, extendShader } from "./shaders.ts";

// A halo is a box round a neon part, lit by how near each line of sight passes to the part. Unlike a blur of the
// whole frame, it costs nothing where there is no neon.

export const haloModel = new BoxGeometry().deleteAttribute("uv");

const haloExtension: Extension = {
  varyings: "varying vec3 inPart; varying vec3 sight; flat varying float haloWidth;",
  vertex: {
    declarations: cutGlsl,
    after: {
      begin_vertex: /* glsl */ `
        float longest = max(partSize.x, max(partSize.y, partSize.z));
        float shortest = min(partSize.x, min(partSize.y, partSize.z));
        haloWidth = min(0.55 * sqrt(dot(partSize, vec3(1.0)) - longest - shortest), 1.2);
        bool shines = int(finish.y) == NEON && partReach().y < cutLevel() + cutTolerance;
        inPart = shines ? position * (partSize + 2.0 * haloWidth) : vec3(0.0);
        transformed = inPart / partSize;
      `,
      project_vertex: /* glsl */ `
        vec3 fromEye = isOrthographic ? vec3(0.0, 0.0, -1.0) : mvPosition.xyz;
        sight = (fromEye * mat3(modelViewMatrix * instanceMatrix)) / partSize;
      `,
    },
  },
  fragment: {
    declarations: /* glsl */ `
      // The distance to a convex solid falls and then rises along a line, so its least is found by halving.
      float nearestPass(vec3 direction) {
        vec3 toFarSides = (halfSize + haloWidth - sign(direction) * inPart) / max(abs(direction), 1e-6);
        vec3 stride = 0.5 * direction * min(toFarSides.x, min(toFarSides.y, toFarSides.z));
        vec3 point = inPart + stride;
        for (int halving = 0; halving < 7; ++halving) {
          stride *= 0.5;
          point += outsideSolid(point + 0.1 * stride) < outsideSolid(point) ? stride : -stride;
        }
        return outsideSolid(point);
      }
    `,
    after: {
      color_fragment: /* glsl */ `
        float nearness = 1.0 - clamp(nearestPass(normalize(sight)) / haloWidth, 0.0, 1.0);
        diffuseColor = vec4(partPaint.rgb, 0.66 * partPaint.a * nearness * nearness * (0.4 + 0.6 * nearness));
      `,
      // It adds more than it hides: light alone would be lost against the sky, and paint alone would not shine.
      fog_fragment: "gl_FragColor *= vec4(vec3(gl_FragColor.a), 0.82);",
    },
  },
};

export function makeHaloMaterial(neon: number, cut: Cut): Material {
  const material = new MeshBasicMaterial({
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
  });
  material.defines = { NEON: neon };
  extendShader(material, [paintExtension, solidExtension, haloExtension], cut.uniforms);
  return material;
}
