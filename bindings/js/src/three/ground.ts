import { Color, Mesh, MeshLambertMaterial, PlaneGeometry, Vector2, type Vector3 } from "three";
import type { Game } from "../index.ts";
import { extendShader } from "./shaders.ts";

/** What parts reflect below the horizon. */
export const groundColor = new Color("#7ea566");

/** Each set of lines is four times as far apart as the last. */
const widestOverFinest = 256;

const gridGlsl = /* glsl */ `
  uniform float finestSpacing;
  uniform float gridStrength;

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
    for (float factor = 1.0; factor <= ${widestOverFinest}.0; factor *= 4.0) {
      shade *= 1.0 - gridStrength * gridLine(factor * finestSpacing);
    }
    return shade;
  }
`;

/** A material with a game's grid ruled on it. */
export class GroundMaterial {
  // Pushed back in depth, so that a baseplate whose top is level with it shows.
  readonly material = new MeshLambertMaterial({ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 });
  private readonly finestSpacing: number;
  private readonly gridOffset = new Vector2();

  constructor(private readonly game: Game) {
    // Parts are built in finer steps than pieces.
    this.finestSpacing = game.allowsParts ? game.cellSize / 4 : game.cellSize;
    const extension = {
      varyings: "varying vec2 onGround;",
      vertex: {
        declarations: "uniform vec2 gridOffset;",
        after: { begin_vertex: "onGround = (mat3(modelMatrix) * position).xz + gridOffset;" },
      },
      fragment: { declarations: gridGlsl, after: { color_fragment: "diffuseColor.rgb *= gridShade();" } },
    };
    extendShader(this.material, extension, {
      finestSpacing: { value: this.finestSpacing },
      gridStrength: { value: game.allowsParts ? 0.17 : 0.09 },
      gridOffset: { value: this.gridOffset },
    });
  }

  /** Keeps the grid still, and its numbers small enough for floats, wherever the mesh has gone. */
  follow(meshPosition: Vector3): void {
    const period = widestOverFinest * this.finestSpacing;
    const [x, , z] = this.game.origin;
    this.gridOffset.set((meshPosition.x - x) % period, (meshPosition.z - z) % period);
  }
}

/** A level square from -1 to 1, to be scaled and kept under the camera. */
export function makePlane(material: MeshLambertMaterial, height: number): Mesh {
  const geometry = new PlaneGeometry(2, 2, 16, 16);
  // Over a huge triangle, interpolation is too coarse for the grid and the depth right under the camera.
  const positions = geometry.getAttribute("position");
  for (let index = 0; index < positions.count; ++index) {
    positions.setXY(index, positions.getX(index) ** 3, positions.getY(index) ** 3);
  }
  const plane = new Mesh(geometry.rotateX(-Math.PI / 2), material);
  plane.position.y = height;
  plane.receiveShadow = true;
  return plane;
}
