import type { Shape } from "../index.ts";
import type { Extension } from "./shaders.ts";

// GLSL for all that is drawn from a part's instance: the part itself, its halo and its cap.

/** Hands the instance's colour and opacity on, as `partPaint`. */
export const paintExtension: Extension = {
  varyings: "flat varying vec4 partPaint;",
  vertex: {
    declarations: "attribute vec4 paint; attribute vec2 finish;",
    after: {
      begin_vertex: /* glsl */ `
        vec3 linear = mix(pow((paint.rgb + 0.055) / 1.055, vec3(2.4)), paint.rgb / 12.92, step(paint.rgb, vec3(0.04045)));
        partPaint = vec4(linear, paint.a);
        vec3 partSize = vec3(length(instanceMatrix[0].xyz), length(instanceMatrix[1].xyz), length(instanceMatrix[2].xyz));
      `,
    },
  },
  fragment: { after: {} },
};

export const shapeNumbers: Readonly<Record<Shape, number>> = {
  block: 0,
  ball: 1,
  cylinder: 2,
  wedge: 3,
  corner_wedge: 4,
  truss: 5,
};

/** Lets fragments ask how far a point is outside the part's solid. The geometry says which that is, in `shape`. */
export const solidExtension: Extension = {
  varyings: "flat varying vec3 halfSize; flat varying int partShape;",
  vertex: {
    declarations: "attribute float shape;",
    after: { begin_vertex: "halfSize = 0.5 * partSize; partShape = int(shape);" },
  },
  fragment: {
    declarations: /* glsl */ `
      float outsideBox(vec3 beyond) {
        return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
      }

      // The point is in the part's frame, in world units. A truss counts as its box.
      float outsideSolid(vec3 point) {
        if (partShape == ${shapeNumbers.ball}) {
          return length(point) - halfSize.x;
        }
        if (partShape == ${shapeNumbers.cylinder}) {
          return outsideBox(vec3(abs(point.x) - halfSize.x, length(point.yz) - halfSize.y, -1e6));
        }
        float outside = outsideBox(abs(point) - halfSize);
        if (partShape == ${shapeNumbers.wedge}) {
          return max(outside, dot(point.yz, normalize(vec2(halfSize.z, -halfSize.y))));
        }
        if (partShape == ${shapeNumbers.corner_wedge}) {
          float overSlopes = max(dot(point.yz, normalize(halfSize.zy)), dot(point.yx, normalize(vec2(halfSize.x, -halfSize.y))));
          return max(outside, overSlopes);
        }
        return outside;
      }
    `,
    after: {},
  },
};
