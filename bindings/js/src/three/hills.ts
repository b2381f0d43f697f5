import { type Box2, BufferGeometry, Color, Float32BufferAttribute, MathUtils, Vector3 } from "three";
import type { Ground, Heights } from "../index.ts";

export const seabedColor = new Color("#14608f");
const sandColor = new Color("#ecdcab");
const rockColor = new Color("#9a9484");

/** The corners of the ground's triangles, three by three, in the squares that meet an outline on the map. */
export function trianglesOf({ spacing, columns, values }: Heights, outline: Box2): Vector3[] {
  const rows = values.length / columns;
  const corner = (column: number, row: number): Vector3 =>
    new Vector3(
      (column - (columns - 1) / 2) * spacing,
      values[row * columns + column],
      (row - (rows - 1) / 2) * spacing,
    );
  const squareAt = (coordinate: number, count: number): number => Math.floor(coordinate / spacing + (count - 1) / 2);
  const corners: Vector3[] = [];
  for (
    let row = Math.max(squareAt(outline.min.y, rows), 0);
    row <= Math.min(squareAt(outline.max.y, rows), rows - 2);
    ++row
  ) {
    const lastColumn = Math.min(squareAt(outline.max.x, columns), columns - 2);
    for (let column = Math.max(squareAt(outline.min.x, columns), 0); column <= lastColumn; ++column) {
      const [low, high] = [corner(column, row), corner(column + 1, row + 1)];
      const square = [low, corner(column, row + 1), high, low, high, corner(column + 1, row)];
      if (square.every(({ y }) => !Number.isNaN(y))) {
        corners.push(...square);
      }
    }
  }
  return corners;
}

/** Coloured as grass, as rock where it is steep, and by a sea as sand and then seabed down to `lowest`. */
export function hillsGeometry(corners: Vector3[], ground: Ground, lowest: number): BufferGeometry {
  const geometry = new BufferGeometry().setFromPoints(corners);
  geometry.computeVertexNormals();
  const normals = geometry.getAttribute("normal");
  const colors = new Float32BufferAttribute(3 * corners.length, 3);
  const color = new Color();
  for (const [index, { y }] of corners.entries()) {
    color.set(ground.color).lerp(rockColor, 1 - MathUtils.smoothstep(normals.getY(index), 0.7, 0.85));
    if (ground.seaLevel !== null) {
      color.lerp(sandColor, 1 - MathUtils.smoothstep(y - ground.seaLevel, 0.6, 1.3));
      color.lerp(seabedColor, 1 - MathUtils.smoothstep(y, Math.min(lowest, ground.seaLevel - 0.01), ground.seaLevel));
    }
    colors.setXYZ(index, color.r, color.g, color.b);
  }
  return geometry.setAttribute("color", colors);
}
