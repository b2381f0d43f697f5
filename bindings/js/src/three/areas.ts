import { Box2, BufferGeometry, Color, Float32BufferAttribute, Mesh, ShaderMaterial, Vector2, Vector3 } from "three";
import type { Area, Ground, Standing } from "../index.ts";
import { trianglesOf } from "./hills.ts";

const colors: Record<Standing, Color> = {
  closed: new Color("#ff1f2e"),
  "add-only": new Color("#2478ff"),
  admitted: new Color("#2bd463"),
  excluded: new Color("#a3a6b0"),
};

const vertexShader = /* glsl */ `
  attribute vec2 fromCenter;
  attribute vec3 extent;
  attribute vec3 paint;
  varying vec2 onArea;
  flat varying vec3 areaExtent;
  flat varying vec3 areaPaint;
  void main() {
    onArea = fromCenter;
    areaExtent = extent;
    areaPaint = paint;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  varying vec2 onArea;
  flat varying vec3 areaExtent;
  flat varying vec3 areaPaint;
  void main() {
    // The extent is a box's half size and then a circle's radius, of which an area has one.
    vec2 pastBox = abs(onArea) - areaExtent.xy;
    float depth = areaExtent.z > 0.0 ? areaExtent.z - length(onArea) : -max(pastBox.x, pastBox.y);
    float pixelsInside = depth / max(fwidth(depth), 1e-6);
    float border = 1.0 - smoothstep(2.5, 3.5, pixelsInside);
    float glow = 1.0 - smoothstep(0.0, 1.2, depth);
    gl_FragColor = vec4(areaPaint, clamp(pixelsInside, 0.0, 1.0) * mix(0.4 + 0.15 * glow, 0.95, border));
    #include <colorspace_fragment>
  }
`;

/** Areas painted on the ground's own triangles, all in one draw call. */
export class AreasView {
  readonly mesh = new Mesh(
    new BufferGeometry(),
    // Drawn a little forward, so that it also shows on paving that is level with the ground.
    new ShaderMaterial({
      vertexShader,
      fragmentShader,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -1,
    }),
  );

  show(areas: Area[], ground: Ground): void {
    const patches = areas.flatMap((area) => groundUnder(area, ground).map((corner) => ({ area, corner })));
    const attribute = (size: number, valuesOf: (area: Area, corner: Vector3) => number[]): Float32BufferAttribute =>
      new Float32BufferAttribute(
        patches.flatMap(({ area, corner }) => valuesOf(area, corner)),
        size,
      );
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setAttribute(
        "position",
        attribute(3, (_, corner) => [...corner]),
      )
      .setAttribute(
        "fromCenter",
        attribute(2, ({ position }, { x, z }) => [x - position[0], z - position[2]]),
      )
      .setAttribute(
        "extent",
        attribute(3, ({ halfSize, radius }) => [...halfSize, radius]),
      )
      .setAttribute(
        "paint",
        attribute(3, ({ standing }) => [...colors[standing]]),
      );
  }
}

function groundUnder({ position, halfSize, radius }: Area, { height, heights }: Ground): Vector3[] {
  const size = new Vector2(...halfSize).addScalar(radius).multiplyScalar(2);
  const outline = new Box2().setFromCenterAndSize(new Vector2(position[0], position[2]), size);
  if (heights !== null) {
    return trianglesOf(heights, outline);
  }
  const { min, max } = outline;
  const corner = (x: number, z: number): Vector3 => new Vector3(x, height, z);
  const [low, high] = [corner(min.x, min.y), corner(max.x, max.y)];
  return [low, corner(min.x, max.y), high, low, high, corner(max.x, min.y)];
}
