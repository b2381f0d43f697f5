// A cube with a side of 1, compressed in each way that a model can be.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cornersOf, packedGlb, positionAccessor } from "./models.js";
import { scratch } from "./program.js";

const corners = cornersOf([
  [-0.5, 0, -0.5],
  [0.5, 1, 0.5],
]);
const scene = { scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] };
const needing = (extension) => ({ extensionsUsed: [extension], extensionsRequired: [extension] });

/** Green, by Draco's own encoder. */
export function dracoCube(test) {
  const [source, packed] = [scratch(test, "cube.obj"), scratch(test, "cube.drc")];
  const vertices = Array.from({ length: 36 }, (_, index) => `v ${corners.slice(3 * index, 3 * index + 3).join(" ")}`);
  const faces = Array.from({ length: 12 }, (_, index) => `f ${3 * index + 1} ${3 * index + 2} ${3 * index + 3}`);
  writeFileSync(source, [...vertices, ...faces, ""].join("\n"));
  execFileSync("draco_encoder", ["-i", source, "-o", packed]);
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
  return packedGlb(
    {
      ...scene,
      ...needing("KHR_draco_mesh_compression"),
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0, extensions }] }],
      materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1], metallicFactor: 0 } }],
      accessors: [
        { ...positionAccessor(corners), count: 8 },
        { componentType: 5123, type: "SCALAR", count: 36 },
      ],
    },
    [readFileSync(packed)],
  );
}

/** Magenta, by a texture of one colour that Basis Universal's encoder wrote as ETC1S. It is in a file of its own. */
export const ktx2Cube = {
  "magenta.ktx2": readFileSync(join(import.meta.dirname, "magenta.ktx2")),
  "ktx2.glb": packedGlb(
    {
      ...scene,
      ...needing("KHR_texture_basisu"),
      meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
      textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
      images: [{ uri: "magenta.ktx2" }],
      accessors: [positionAccessor(corners, 0), { bufferView: 1, componentType: 5126, type: "VEC2", count: 36 }],
    },
    [corners, Array(72).fill(0.5)].map((numbers) => Buffer.from(Float32Array.from(numbers).buffer)),
  ),
};
