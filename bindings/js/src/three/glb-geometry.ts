import { type BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import type { Shape, Vector } from "../index.ts";
import { models, wraps } from "./models.ts";

// The page's shaders lay textures as they draw. A file needs coordinates, so this does the same, more simply.

export interface Layout {
  /** The side of a tile. */
  tile: number;
  /** The part's own axis that points most nearly up. Null if the pattern is a grain, which follows the longest side. */
  skyward: Vector | null;
}

export function nearestAxis(direction: Vector3): Vector3 {
  const lengths = direction.toArray().map(Math.abs);
  const axis = lengths.indexOf(Math.max(...lengths));
  return new Vector3().setComponent(axis, Math.sign(direction.getComponent(axis)));
}

function placeOnFace(point: Vector3, facing: Vector3, size: Vector3, { skyward }: Layout): [number, number] {
  const inFace = (axis: number): number => Math.sqrt(Math.max(1 - facing.getComponent(axis) ** 2, 0));
  const longest = nearestAxis(new Vector3(inFace(0), inFace(1), inFace(2)).multiply(size));
  const uphill = new Vector3(...(skyward ?? [0, 0, 0])).projectOnPlane(facing);
  const up = (uphill.length() > 0.05 ? uphill : facing.clone().cross(longest)).normalize();
  const along = (way: Vector3): number => point.dot(way) + size.dot(new Vector3(...way.toArray().map(Math.abs))) / 2;
  return [along(up.clone().cross(facing)), along(up)];
}

function coordinatesOf(geometry: BufferGeometry, size: Vector3, layout: Layout): number[] {
  const vectorAt = (name: string, vertex: number): Vector3 =>
    new Vector3().fromBufferAttribute(geometry.getAttribute(name), vertex);
  // In whole tiles, so that there is no seam.
  const girth = layout.tile * Math.max(Math.round((Math.PI * size.y) / layout.tile), 1);
  const isUpright = Math.abs(layout.skyward?.[0] ?? 0) === 1;
  const places = Array.from({ length: geometry.getAttribute("position").count }, (_, vertex) => {
    const point = vectorAt("position", vertex);
    const { x: turn, y: latitude, z: wrap } = vectorAt("wrap", vertex);
    if (wrap === wraps.flat) {
      return placeOnFace(point, vectorAt("normal", vertex), size, layout);
    }
    if (wrap === wraps.ball) {
      return [turn * girth, (latitude * size.y) / 2];
    }
    return isUpright ? [turn * girth, point.x] : [point.x, turn * girth];
  });
  return places.flat().map((length) => length / layout.tile);
}

/** At its true size, with coordinates for a texture if there is a layout. */
export function geometryOf(shape: Shape, size: Vector, layout: Layout | null): BufferGeometry {
  const geometry = models[shape].clone().scale(...size);
  if (layout !== null) {
    geometry.setAttribute("uv", new Float32BufferAttribute(coordinatesOf(geometry, new Vector3(...size), layout), 2));
  }
  return geometry.deleteAttribute("edges").deleteAttribute("wrap");
}
