import { type BufferGeometry, type Plane, Vector2, Vector3 } from "three";

// The cross-section of a mesh by a plane. It needs closed outlines only, so a model may be open underneath, and may be
// made of shells that overlap.

/** A piece of the outline, in the plane's own axes, with `low` not above `high`. */
interface Edge {
  low: Vector2;
  high: Vector2;
  /** Which side is inside. */
  winding: number;
}

export interface Section {
  /** The corners of its triangles, three by three, in the geometries' frame. */
  corners: Vector3[];
  /** The geometry that has the longest piece of the outline, and a texture coordinate of it there. */
  widest: { index: number; uv: Vector2; length: number };
}

/** Outlines of more pieces than this are left open, since filling one takes time by the square of that. */
const mostEdges = 3000;
const thinnestBand = 1e-5;

export function sectionOf(geometries: BufferGeometry[], plane: Plane): Section {
  const across = new Vector3(plane.normal.y, plane.normal.z, -plane.normal.x).cross(plane.normal);
  across.copy(across.lengthSq() > 1e-6 ? across : new Vector3(1, 0, 0).cross(plane.normal)).normalize();
  const along = new Vector3().crossVectors(plane.normal, across);

  const edges: Edge[] = [];
  let widest = { index: 0, uv: new Vector2(), length: 0 };
  for (const [index, geometry] of geometries.entries()) {
    forEachCrossing(geometry, plane, (from, to, vertex) => {
      const [start, end] = [new Vector2(from.dot(across), from.dot(along)), new Vector2(to.dot(across), to.dot(along))];
      edges.push(start.y <= end.y ? { low: start, high: end, winding: 1 } : { low: end, high: start, winding: -1 });
      const length = start.distanceTo(end);
      if (length > widest.length) {
        const uv = geometry.getAttribute("uv");
        widest = { index, uv: new Vector2(uv?.getX(vertex) ?? 0, uv?.getY(vertex) ?? 0), length };
      }
    });
  }

  const origin = plane.coplanarPoint(new Vector3());
  const corners = (edges.length > mostEdges ? [] : filled(edges)).map(({ x, y }) =>
    origin.clone().addScaledVector(across, x).addScaledVector(along, y),
  );
  return { corners, widest };
}

/** Visits the line along which each triangle crosses the plane, always the same way round, with one of its vertices. */
function forEachCrossing(
  geometry: BufferGeometry,
  plane: Plane,
  visit: (from: Vector3, to: Vector3, vertex: number) => void,
): void {
  const positions = geometry.getAttribute("position");
  const pointAt = (vertex: number): Vector3 => new Vector3().fromBufferAttribute(positions, vertex);
  const heights = Float64Array.from({ length: positions.count }, (_, vertex) => plane.distanceToPoint(pointAt(vertex)));
  const isAbove = (vertex: number): boolean => (heights[vertex] ?? 0) > 0;
  const crossing = (below: number, above: number): Vector3 => {
    const [depth = 0, height = 0] = [heights[below], heights[above]];
    return pointAt(below).lerp(pointAt(above), depth / (depth - height));
  };

  const vertexAt = (corner: number): number => geometry.index?.getX(corner) ?? corner;
  for (let first = 0; first + 2 < (geometry.index ?? positions).count; first += 3) {
    let rising: Vector3 | undefined;
    let falling: Vector3 | undefined;
    for (let side = 0; side < 3; ++side) {
      const [from, to] = [vertexAt(first + side), vertexAt(first + ((side + 1) % 3))];
      rising = !isAbove(from) && isAbove(to) ? crossing(from, to) : rising;
      falling = isAbove(from) && !isAbove(to) ? crossing(to, from) : falling;
    }
    if (rising !== undefined && falling !== undefined) {
      visit(rising, falling, vertexAt(first));
    }
  }
}

/** Triangles that cover what the outline winds round, as a trapezium for each span of each band between two corners. */
function filled(edges: Edge[]): Vector2[] {
  const levels = [...new Set(edges.flatMap(({ low, high }) => [low.y, high.y]))].sort((one, other) => one - other);
  const corners: Vector2[] = [];
  let bottom = levels[0] ?? 0;
  for (const top of levels) {
    if (top - bottom > thinnestBand) {
      corners.push(...filledBand(edges, bottom, top));
      bottom = top;
    }
  }
  return corners;
}

function filledBand(edges: Edge[], bottom: number, top: number): Vector2[] {
  const middle = (bottom + top) / 2;
  const at = ({ low, high }: Edge, y: number): Vector2 =>
    new Vector2(low.x + (high.x - low.x) * Math.min(Math.max((y - low.y) / (high.y - low.y), 0), 1), y);
  const crossed = edges.filter(({ low, high }) => low.y < middle && high.y >= middle);
  crossed.sort((one, other) => at(one, middle).x - at(other, middle).x);

  const corners: Vector2[] = [];
  let winding = 0;
  let left: Edge | undefined;
  for (const edge of crossed) {
    left = winding === 0 ? edge : left;
    winding += edge.winding;
    if (winding === 0 && left !== undefined) {
      corners.push(at(left, bottom), at(edge, bottom), at(edge, top), at(left, bottom), at(edge, top), at(left, top));
    }
  }
  return corners;
}
