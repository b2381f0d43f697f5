// Small glTF models made of boxes, so that the tests of kits need no files from elsewhere.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BoxGeometry } from "three";
import { scratch } from "./program.js";

/** The corners of a box's triangles, nine numbers to each. */
export function cornersOf([low, high]) {
  const size = high.map((end, axis) => end - low[axis]);
  const box = new BoxGeometry(...size).translate(...low.map((start, axis) => start + size[axis] / 2));
  return [...box.toNonIndexed().attributes.position.array];
}

/** A binary glTF file. Each of the `views` becomes a buffer view. */
export function packedGlb(json, views) {
  const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
  const binary = Buffer.concat(views.map((view) => padded(view, 0)));
  let end = 0;
  const bufferViews = views.map((view) => {
    const byteOffset = end;
    end += padded(view, 0).length;
    return { buffer: 0, byteOffset, byteLength: view.length };
  });
  const whole = { asset: { version: "2.0" }, buffers: [{ byteLength: binary.length }], bufferViews, ...json };
  const text = padded(Buffer.from(JSON.stringify(whole)), " ");
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  return Buffer.concat([
    words(0x46546c67, 2, 28 + text.length + binary.length, text.length, 0x4e4f534a),
    text,
    words(binary.length, 0x004e4942),
    binary,
  ]);
}

export function positionAccessor(corners, bufferView) {
  const ends = (end) => [0, 1, 2].map((axis) => end(...corners.filter((_, index) => index % 3 === axis)));
  return {
    bufferView,
    componentType: 5126,
    type: "VEC3",
    count: corners.length / 3,
    min: ends(Math.min),
    max: ends(Math.max),
  };
}

/** Each node has a `name`, its `boxes` as pairs of corners, and perhaps a `translation` for them. */
export function glbOf(nodes, { scale = 1, ...json } = {}) {
  const scaled = (numbers) => numbers?.map((number) => Math.fround(number * scale));
  const corners = nodes.map(({ boxes }) => scaled(boxes.flatMap(cornersOf)));
  return packedGlb(
    {
      scenes: [{ nodes: [...nodes.keys()] }],
      nodes: nodes.map(({ name, translation }, mesh) => ({ name, translation: scaled(translation), mesh })),
      meshes: nodes.map((_, index) => ({ primitives: [{ attributes: { POSITION: index } }] })),
      accessors: corners.map(positionAccessor),
      ...json,
    },
    corners.map((numbers) => Buffer.from(Float32Array.from(numbers).buffer)),
  );
}

/** A node of these boxes, each as its low x, y and z and then its high ones. */
export const nodeOf = (name, ...boxes) => ({ name, boxes: boxes.map((box) => [box.slice(0, 3), box.slice(3)]) });

const legs = [-0.9, 0.8].flatMap((x) => [-0.4, 0.3].map((z) => [x, 0, z, x + 0.1, 0.7, z + 0.1]));

/** A kit for cells that are 3 wide and 2.5 high, whose floors and walls have their origins at a corner. */
export const smallKit = {
  floor_tile_large: [nodeOf("tile", [0, -0.1, 0, 3, 0, 3])],
  wall: [nodeOf("wall", [0, 0, 0, 3, 2.5, 0.2])],
  wall_doorway: [
    nodeOf("frame", [0, 0, 0, 1, 2.5, 0.2], [2, 0, 0, 3, 2.5, 0.2], [1, 2, 0, 2, 2.5, 0.2]),
    { ...nodeOf("Panel 1", [0, 0, -0.04, 1, 2, 0.04]), translation: [1, 0, 0.1] },
  ],
  stairs: [
    nodeOf(
      "flight",
      ...Array.from({ length: 10 }, (_, step) => [-0.3 * (step + 1), 0, -1.5, -0.3 * step, 0.25 * (step + 1), 1.5]),
    ),
  ],
  table_long: [nodeOf("table", [-1, 0.7, -0.5, 1, 0.78, 0.5], ...legs)],
  coin: [nodeOf("coin", [-0.03, 0, -0.03, 0.03, 0.01, 0.03])],
  torch_mounted: [nodeOf("torch", [-0.25, -0.2, -0.08, 0, 0.3, 0.08])],
};

/** A folder with these files in it. */
export function folderWith(test, files) {
  const folder = scratch(test, "pack");
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

/** The small kit as files. `nameOf` gives each model's name from its own and its number. */
export function smallKitFolder(test, { scale = 1, nameOf = (name) => name } = {}) {
  const files = Object.entries(smallKit).map(([name, nodes], index) => [
    `${nameOf(name, index)}.glb`,
    glbOf(nodes, { scale }),
  ]);
  return folderWith(test, Object.fromEntries(files));
}
