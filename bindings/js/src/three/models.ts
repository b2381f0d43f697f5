import { BufferGeometry, Float32BufferAttribute, Quaternion, SphereGeometry, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Shape, Vector } from "../index.ts";

// Each model fills the cube from -0.5 to 0.5. Its `edges` attribute holds four values, each of which falls to zero
// along one edge that is to be outlined, and is 1 throughout where there is none. Its `wrap` attribute says how a
// texture goes on: the share of a turn, the latitude, and whether the surface is flat, a cylinder's or a ball's.

interface Corner {
  position: Vector;
  edges: [number, number, number, number];
}

export const wraps = { flat: 0, cylinder: 1, ball: 2 };
const trussBarWidth = 0.14;

/** A flat face of three or four corners, counter-clockwise from outside. A corner is spelt by its x, y and z signs. */
function face(...spellings: string[]): BufferGeometry {
  const corners = spellings.map((spelling, index): Corner => {
    const half = (axis: number): number => (spelling[axis] === "+" ? 0.5 : -0.5);
    const offEdge = (edge: number): number => {
      const liesOnEdge = index === edge || index === (edge + 1) % spellings.length;
      return liesOnEdge && edge < spellings.length ? 0 : 1;
    };
    return { position: [half(0), half(1), half(2)], edges: [offEdge(0), offEdge(1), offEdge(2), offEdge(3)] };
  });
  return polygon(corners);
}

function polygon(corners: Corner[]): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute(
    "position",
    new Float32BufferAttribute(
      corners.flatMap((corner) => corner.position),
      3,
    ),
  );
  geometry.setAttribute(
    "edges",
    new Float32BufferAttribute(
      corners.flatMap((corner) => corner.edges),
      4,
    ),
  );
  setWrap(geometry, () => [0, 0, wraps.flat]);
  geometry.setIndex(corners.length === 3 ? [0, 1, 2] : [0, 1, 2, 0, 2, 3]);
  geometry.computeVertexNormals();
  return geometry;
}

function setWrap(geometry: BufferGeometry, wrapOf: (vertex: number) => Vector): void {
  const values = Array.from({ length: geometry.getAttribute("position").count }, (_, vertex) => wrapOf(vertex));
  geometry.setAttribute("wrap", new Float32BufferAttribute(values.flat(), 3));
}

function polyhedron(...faces: string[]): BufferGeometry {
  return mergeGeometries(faces.map((corners) => face(...corners.split(" "))));
}

function block(): BufferGeometry {
  return polyhedron(
    "+-- ++- +++ +-+",
    "--- --+ -++ -+-",
    "-+- -++ +++ ++-",
    "--- +-- +-+ --+",
    "--+ +-+ +++ -++",
    "--- -+- ++- +--",
  );
}

/** Rises toward +z. */
function wedge(): BufferGeometry {
  return polyhedron("--- +-- +-+ --+", "--+ +-+ +++ -++", "--- -++ +++ +--", "+-- +++ +-+", "--- --+ -++");
}

/** Its apex is over the corner at +x and -z. */
function cornerWedge(): BufferGeometry {
  return polyhedron("--- +-- +-+ --+", "+-- ++- +-+", "--- ++- +--", "--- --+ ++-", "--+ +-+ ++-");
}

function ball(meridians: number, bands: number): BufferGeometry {
  const geometry = new SphereGeometry(0.5, meridians, bands);
  const uv = geometry.getAttribute("uv");
  setWrap(geometry, (vertex) => [uv.getX(vertex), Math.PI * (uv.getY(vertex) - 0.5), wraps.ball]);
  geometry.deleteAttribute("uv");
  const noEdges = new Float32Array(4 * geometry.getAttribute("position").count).fill(1);
  return geometry.setAttribute("edges", new Float32BufferAttribute(noEdges, 4));
}

/** Lies along x. */
function cylinder(sides: number): BufferGeometry {
  const slices = Array.from({ length: sides }, (_, side) => cylinderSlice(side, sides));
  return mergeGeometries(slices.flat());
}

function cylinderSlice(side: number, sides: number): BufferGeometry[] {
  const onRim = (x: number, step: number): Vector => {
    const angle = (2 * Math.PI * ((side + step) % sides)) / sides;
    return [x, Math.cos(angle) / 2, Math.sin(angle) / 2];
  };
  const rims = [onRim(-0.5, 0), onRim(-0.5, 1), onRim(0.5, 1), onRim(0.5, 0)];
  const wall = polygon(rims.map((position) => ({ position, edges: [0.5 + position[0], 0.5 - position[0], 1, 1] })));
  const roundNormals = rims.flatMap(([, y, z]) => [0, 2 * y, 2 * z]);
  wall.setAttribute("normal", new Float32BufferAttribute(roundNormals, 3));
  setWrap(wall, (vertex) => [(side + Number(vertex === 1 || vertex === 2)) / sides, 0, wraps.cylinder]);

  const cap = (x: number, firstStep: number): BufferGeometry =>
    polygon([
      { position: [x, 0, 0], edges: [1, 1, 1, 1] },
      { position: onRim(x, firstStep), edges: [0, 1, 1, 1] },
      { position: onRim(x, 1 - firstStep), edges: [0, 1, 1, 1] },
    ]);
  return [wall, cap(0.5, 0), cap(-0.5, 1)];
}

/** One bay, running along y: on each side a post, a rung at either end and a brace. */
function truss(): BufferGeometry {
  const inset = 0.5 - trussBarWidth / 2;
  const span = 1 - 2 * trussBarWidth;
  const rung = (y: number): BufferGeometry =>
    block()
      .scale(span, trussBarWidth / 2, trussBarWidth)
      .translate(0, y, inset);
  const diagonal = new Vector3(2 * inset, 1 - trussBarWidth, 0);
  const brace = block()
    .scale(0.6 * trussBarWidth, diagonal.length(), 0.6 * trussBarWidth)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), diagonal.normalize()))
    .translate(0, 0, inset);
  const post = block().scale(trussBarWidth, 1, trussBarWidth).translate(inset, 0, inset);
  const side = mergeGeometries([post, rung(0.5 - trussBarWidth / 4), rung(trussBarWidth / 4 - 0.5), brace]);
  return mergeGeometries([0, 1, 2, 3].map((turns) => side.clone().rotateY((turns * Math.PI) / 2)));
}

/** One bay's four posts, thickened to stand in for its braces. */
function trussPosts(): BufferGeometry {
  const width = 2 * trussBarWidth;
  const post = polyhedron("+-- ++- +++ +-+", "--- --+ -++ -+-", "--+ +-+ +++ -++", "--- -+- ++- +--")
    .scale(width, 1, width)
    .translate(0.5 - width / 2, 0, 0.5 - width / 2);
  return mergeGeometries([0, 1, 2, 3].map((turns) => post.clone().rotateY((turns * Math.PI) / 2)));
}

export const models: Readonly<Record<Shape, BufferGeometry>> = {
  block: block(),
  ball: ball(24, 16),
  cylinder: cylinder(32),
  wedge: wedge(),
  corner_wedge: cornerWedge(),
  truss: truss(),
};

/** The core's budget of triangles counts on the sizes of these and of `models`. */
export const distantModels: Readonly<Record<Shape, BufferGeometry>> = {
  ...models,
  ball: ball(8, 5),
  cylinder: cylinder(8),
  truss: trussPosts(),
};
