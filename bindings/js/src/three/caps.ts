import { type Camera, type Material, Matrix4, MeshBasicMaterial, PlaneGeometry, Vector3, Vector4 } from "three";
import { type Cut, cutGlsl } from "./cut.ts";
import type { Daylight } from "./daylight.ts";
import { paintExtension, solidExtension } from "./instance-glsl.ts";
import type { Marking } from "./markings.ts";
import { type Extension, extendShader } from "./shaders.ts";
import type { TextureLibrary } from "./textures/library.ts";

// A cap closes a part that is cut through. It is a level sheet as wide as the part, kept only where it is in the solid.

export const capModel = new PlaneGeometry().rotateX(-Math.PI / 2).deleteAttribute("uv");

const capExtension: Extension = {
  varyings: "varying vec3 inPart;",
  vertex: {
    declarations: `uniform vec4 finishes[MATERIAL_COUNT]; ${cutGlsl}`,
    after: {
      begin_vertex: /* glsl */ `
        vec3 reach = partReach();
        vec3 corner = vec3(2.1 * position.x * reach.x, cutLevel(), 2.1 * position.z * reach.z);
        inPart = abs(cutLevel()) < reach.y - cutTolerance ? (corner * mat3(instanceMatrix)) / partSize : vec3(0.0);
        transformed = inPart / partSize;
        vec4 materialFinish = finishes[int(finish.y)];
        partPaint *= vec4(vec3(mix(0.58, 1.0, materialFinish.z)), 1.0 - 0.7 * materialFinish.w);
      `,
    },
  },
  fragment: {
    declarations: "uniform vec4 wash; uniform vec3 depthAtPixel;",
    after: {
      color_fragment: /* glsl */ `
        float outside = outsideSolid(inPart);
        float pixelsOutside = outside / max(fwidth(outside), 1e-6);
        if (pixelsOutside > 1.0) discard;
        vec3 color = partPaint.rgb * (1.0 - 0.35 * smoothstep(-1.5, 0.0, pixelsOutside));
        diffuseColor = vec4(mix(color, wash.rgb, 2.0 * wash.a), partPaint.a * min(1.0 - pixelsOutside, 1.0));
        // Interpolated depths would differ in their last bits, and the caps of parts that overlap would fight.
        gl_FragDepth = dot(depthAtPixel, vec3(gl_FragCoord.xy, 1.0));
      `,
    },
  },
};

/** A cap takes no light, and would glare in the dark. */
export const dimmedAtNight: Extension = {
  varyings: "",
  vertex: { after: {} },
  fragment: {
    declarations: "uniform float daylight;",
    after: { alphatest_fragment: "diffuseColor.rgb *= mix(0.12, 1.0, daylight);" },
  },
};

export function makeCapMaterial(marking: Marking, library: TextureLibrary, cut: Cut, daylight: Daylight): Material {
  const material = new MeshBasicMaterial({ transparent: true });
  material.defines = { MATERIAL_COUNT: library.recipes.length };
  const depthAtPixel = { value: new Vector3() };
  material.onBeforeRender = (renderer, _scene, camera) => {
    depthAtPixel.value = depthsOfLevel(
      cut.uniforms.cutHeight.value,
      camera,
      renderer.getCurrentViewport(new Vector4()),
    );
  };
  const uniforms = {
    ...library.uniforms,
    ...cut.uniforms,
    ...daylight.uniforms,
    wash: { value: marking.wash },
    depthAtPixel,
  };
  extendShader(material, [paintExtension, solidExtension, capExtension, dimmedAtNight], uniforms);
  return material;
}

/** The depth of a level plane as a linear function of a pixel's x, y and 1. */
function depthsOfLevel(height: number, camera: Camera, { width, height: rows }: Vector4): Vector3 {
  const clipToWorld = new Matrix4().multiplyMatrices(camera.matrixWorld, camera.projectionMatrixInverse);
  const { x, y, z, w } = new Vector4(0, 1, 0, -height).applyMatrix4(clipToWorld.transpose());
  const perPixel = { x: -x / z / width, y: -y / z / rows };
  // A pixel's worth nearer, to win over the top of a part that ends at the cut.
  const lead = Math.abs(perPixel.x) + Math.abs(perPixel.y) + 2 ** -21;
  return new Vector3(perPixel.x, perPixel.y, 0.5 + (x + y - w) / (2 * z) - lead);
}
