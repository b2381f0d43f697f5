import {
  Box3,
  BoxGeometry,
  type BufferGeometry,
  Float32BufferAttribute,
  type Material,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Model, PieceKind } from "../index.ts";
import { type Cut, modelClipping } from "./cut.ts";
import { blendingOf, type Marking } from "./markings.ts";
import { extendShader } from "./shaders.ts";

/** What one material of a model covers, in its piece's frame. */
export interface Surface {
  geometry: BufferGeometry;
  material: Material;
}

export interface ModelSource {
  /** An address that ends in a slash, or is empty. */
  folder: string;
  onError(path: string, error: unknown): void;
}

/** If the model cannot be had, this is the box that fits the piece's slots. */
export async function loadSurfaces(kind: PieceKind, model: Model, source: ModelSource): Promise<Surface[]> {
  try {
    // Only a game with models pays for their loader.
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    const { scene } = await new GLTFLoader().loadAsync(
      source.folder + model.path.split("/").map(encodeURIComponent).join("/"),
    );
    return fitted(surfacesIn(scene), model);
  } catch (error) {
    source.onError(model.path, error);
    const geometry = new BoxGeometry(...kind.size).translate(0, kind.size[1] / 2, 0);
    return [{ geometry, material: new MeshLambertMaterial({ color: "#c9b08a" }) }];
  }
}

export function markedCopyOf(original: Material, marking: Marking, cut: Cut): Material {
  const material = original.clone();
  if (marking.isGhost) {
    material.setValues({ ...blendingOf(marking, true), opacity: marking.opacity[1] });
  }
  // With no outline to mark it, a model needs more of the wash than a part does.
  const washing = "outgoingLight = mix(outgoingLight, wash.rgb, min(2.5 * wash.a, 0.62));";
  const fragment = {
    declarations: "uniform vec4 wash;",
    after: { opaque_fragment: `${washing} gl_FragColor.rgb = outgoingLight;` },
  };
  const uniforms = { ...cut.uniforms, wash: { value: marking.wash } };
  extendShader(material, [modelClipping, { varyings: "", vertex: { after: {} }, fragment }], uniforms);
  return cut.follow(material);
}

function surfacesIn(scene: Object3D): Surface[] {
  const surfaces: Surface[] = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    if (node instanceof Mesh) {
      surfaces.push({ geometry: transformed(node.geometry, node.matrixWorld), material: node.material });
    }
  });
  if (surfaces.length === 0) {
    throw new Error("It has no meshes");
  }
  return surfaces;
}

function transformed(original: BufferGeometry, transform: Matrix4): BufferGeometry {
  const geometry = original.clone();
  // A packed model's positions are small integers, which could not hold the result.
  const packed = geometry.getAttribute("position");
  const positions = Array.from({ length: packed.count }, (_, index) => [
    ...new Vector3().fromBufferAttribute(packed, index),
  ]);
  geometry.setAttribute("position", new Float32BufferAttribute(positions.flat(), 3));
  if (transform.determinant() < 0) {
    // A mirrored node's triangles would face inward.
    const order = [...(geometry.getIndex()?.array ?? positions.keys())];
    geometry.setIndex(order.reverse());
  }
  return geometry.applyMatrix4(transform);
}

function fitted(surfaces: Surface[], { turns, scale, offset }: Model): Surface[] {
  const transform = new Matrix4().makeRotationY((turns * Math.PI) / 2).scale(new Vector3(...scale));
  const bounds = new Box3();
  for (const { geometry } of surfaces) {
    geometry.applyMatrix4(transform).computeBoundingBox();
    bounds.union(geometry.boundingBox ?? bounds);
  }
  for (const { geometry } of surfaces) {
    geometry.translate(offset[0], offset[1] - bounds.min.y, offset[2]);
  }
  return surfaces;
}
