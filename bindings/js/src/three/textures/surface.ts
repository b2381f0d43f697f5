import type { Extension } from "../shaders.ts";
import { brightestShade, steepestSlope } from "./bake.ts";
import { mappingGlsl } from "./mapping.ts";

const varyings = /* glsl */ `
  // Below zero if the material is plain.
  flat varying float tileLayer;
  // Gloss, metalness, glow and clarity.
  flat varying vec4 partFinish;
  // A colour, and its glow.
  flat varying vec4 partAccent;
  varying vec2 inTile;
  varying vec3 tileRight;
  varying vec3 tileUp;
  // On a ball: the place in a tile that lies flat over the pole, and the latitude.
  varying vec3 overPole;
`;

const vertex = {
  declarations: /* glsl */ `
    attribute vec3 wrap;
    uniform vec4 layouts[MATERIAL_COUNT];
    uniform vec4 finishes[MATERIAL_COUNT];
    uniform vec4 accents[MATERIAL_COUNT];
    ${mappingGlsl}

    void layTile(int material, vec3 size, vec3 color) {
      float tile = layouts[material].x;
      bool hasGrain = layouts[material].y > 0.5;
      bool hasJoints = layouts[material].z > 0.5;
      tileLayer = layouts[material].w > 0.5 ? float(material) : -1.0;
      partFinish = finishes[material];
      partAccent = accents[material];

      mat3 axes = mat3(instanceMatrix[0].xyz / size.x, instanceMatrix[1].xyz / size.y, instanceMatrix[2].xyz / size.z);
      Chart chart = chartOf(wrap, size, vec3(axes[0].y, axes[1].y, axes[2].y), hasGrain, tile);
      // Parts show different stretches of the tile. What picks one must stay the same as the part moves.
      vec2 stretch = color.rg * 7.0 + color.b * 3.0 + (wrap.z > 0.5 ? vec2(0.0) : normal.xy * 0.23 + normal.z * 0.37);
      inTile = chart.place / tile + (hasJoints ? vec2(0.0) : stretch);
      tileRight = normalMatrix * (axes * chart.right);
      tileUp = normalMatrix * (axes * chart.up);
      overPole = vec3(position.xz * size.x * (1.0 + 0.25 * cos(wrap.y)) / tile, wrap.y);
    }
  `,
  after: { begin_vertex: "layTile(int(finish.y), partSize, paint.rgb);" },
};

const fragment = {
  declarations: /* glsl */ `
    uniform mediump sampler2DArray tiles;

    struct Texel { float shade; vec2 slope; float accent; };

    // As the shade, the two slopes and the accent.
    vec4 readTile(vec2 place) {
      vec4 bytes = texture(tiles, vec3(place, tileLayer));
      return vec4(${brightestShade.toFixed(1)} * bytes.r, ${(2 * steepestSlope).toFixed(1)} * (bytes.gb - 128.0 / 255.0), bytes.a);
    }

    vec4 withPolePatched(vec4 texel) {
      vec4 pole = readTile(overPole.xy);
      vec2 outward = overPole.xy / max(length(overPole.xy), 1e-6);
      pole.yz = vec2(dot(pole.yz, vec2(outward.y, -outward.x)), -sign(overPole.z) * dot(pole.yz, outward));
      return mix(texel, pole, smoothstep(0.8, 0.92, abs(overPole.z)));
    }

    Texel texelHere() {
      if (tileLayer < 0.0) {
        return Texel(1.0, vec2(0.0), 0.0);
      }
      vec4 texel = readTile(inTile);
      if (overPole.z != 0.0) {
        texel = withPolePatched(texel);
      }
      // A slow drift, out of step with the tile, keeps a wide face from looking like wallpaper.
      vec2 drift = abs(fract(vec2(dot(inTile, vec2(0.23, 0.11)), dot(inTile, vec2(-0.07, 0.19)))) - 0.5) - 0.25;
      return Texel(texel.x * (1.0 + 0.7 * drift.x * drift.y), texel.yz, texel.w);
    }
  `,
  after: {
    color_fragment: "Texel texel = texelHere();",
    normal_fragment_maps: "normal = normalize(normal - texel.slope.x * tileRight - texel.slope.y * tileUp);",
  },
};

/** Gives a part's fragments their `texel`, and bends their normals to its relief. */
export const surfaceExtension: Extension = { varyings, vertex, fragment };
