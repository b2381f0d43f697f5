import { Color, Mesh, MeshLambertMaterial, PlaneGeometry } from "three";
import { extendShader } from "./shaders.ts";

export const groundColor = new Color("#7ea566");

/** Lines fall every 1, 4, 16, 64 and 256 units. */
export const widestGridSpacing = 256;

const gridGlsl = /* glsl */ `
  // How much of this pixel a line covers. Lines fade away before they crowd into a pattern.
  float gridLine(float spacing) {
    vec2 cells = onGround / spacing;
    vec2 cellsInPixel = fwidth(cells);
    vec2 pixelsToLine = abs(fract(cells + 0.5) - 0.5) / cellsInPixel;
    float crowding = max(cellsInPixel.x, cellsInPixel.y);
    return (1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0)) * (1.0 - smoothstep(0.01, 0.25, crowding));
  }

  float gridShade() {
    float shade = 1.0;
    for (float spacing = 1.0; spacing <= ${widestGridSpacing}.0; spacing *= 4.0) {
      shade *= 1.0 - 0.17 * gridLine(spacing);
    }
    return shade;
  }
`;

/** A square from -1 to 1, to be scaled and kept under the camera. Its grid is counted from its own middle. */
export function makeGround(): Mesh {
  // Pushed back in depth, so that a baseplate whose top is level with it shows.
  const material = new MeshLambertMaterial({
    color: groundColor,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });
  extendShader(material, {
    varyings: "varying vec2 onGround;",
    vertex: { after: { begin_vertex: "onGround = (mat3(modelMatrix) * position).xz;" } },
    fragment: { declarations: gridGlsl, after: { color_fragment: "diffuseColor.rgb *= gridShade();" } },
  });
  const ground = new Mesh(finerTowardMiddle(new PlaneGeometry(2, 2, 16, 16)).rotateX(-Math.PI / 2), material);
  ground.receiveShadow = true;
  ground.renderOrder = 1;
  return ground;
}

/** Over a huge triangle, interpolation is too coarse for the grid and the depth right under the camera. */
function finerTowardMiddle(plane: PlaneGeometry): PlaneGeometry {
  const positions = plane.getAttribute("position");
  for (let index = 0; index < positions.count; ++index) {
    positions.setXY(index, positions.getX(index) ** 3, positions.getY(index) ** 3);
  }
  return plane;
}
