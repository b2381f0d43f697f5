import {
  Box3,
  type BufferGeometry,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Model } from "../index.ts";
import { type Cut, modelClipping } from "./cut.ts";
import { bakedGeometryOf } from "./gltf-geometry.ts";
import type { Lighting } from "./lighting.ts";
import { blendingOf, type Marking } from "./markings.ts";
import { extendShader } from "./shaders.ts";

/** What one material of a model covers, in its piece's frame. */
export interface Surface {
  geometry: BufferGeometry;
  material: Material;
  /** Whether it is in the model's swinging node. */
  isSwingingNode: boolean;
  /** The nodes of the file that it is in, from the outermost in. */
  nodes?: ModelNode[];
}

export interface ModelNode {
  id: number;
  name: string;
}

/** Metal has only reflections, so with no environment map it would be dark. It reflects the ambient light instead. */
const ambientReflection = `
#ifndef USE_ENVMAP
  reflectedLight.indirectSpecular += irradiance * RECIPROCAL_PI * diffuseColor.rgb * metalnessFactor;
#endif`;

export async function loadSurfaces(loader: GLTFLoader, address: string, model: Model): Promise<Surface[]> {
  return fitted(surfacesIn((await loader.loadAsync(address)).scene, model), model);
}

export function markedCopyOf(original: Material, marking: Marking, cut: Cut, lighting: Lighting): Material {
  const material = original.clone();
  if (marking.isGhost) {
    material.setValues({ ...blendingOf(marking, true), opacity: marking.opacity[1] });
  }
  // With no outline to mark it, a model needs more of the wash than a part does.
  const washing = "outgoingLight = mix(outgoingLight, wash.rgb, min(2.5 * wash.a, 0.62));";
  const fragment = {
    declarations: "uniform vec4 wash;",
    after: {
      ...(original instanceof MeshStandardMaterial && { lights_fragment_end: ambientReflection }),
      opaque_fragment: `${washing} gl_FragColor.rgb = outgoingLight;`,
    },
  };
  const uniforms = { ...cut.uniforms, wash: { value: marking.wash } };
  extendShader(material, [modelClipping, { varyings: "", vertex: { after: {} }, fragment }], uniforms);
  return cut.follow(material instanceof MeshBasicMaterial ? material : lighting.follow(material));
}

/** The loader makes a node's own name safe for animations, and keeps the file's beside it. */
function isWithin(node: Object3D | null, name: string): boolean {
  return node !== null && (node.userData.name === name || isWithin(node.parent, name));
}

function nodesDownTo(node: Object3D | null, scene: Object3D): ModelNode[] {
  if (node === null || node === scene) {
    return [];
  }
  // The loader splits a mesh of several materials into children that are no nodes of the file.
  const name: string | undefined = node.userData.name;
  return [...nodesDownTo(node.parent, scene), ...(name === undefined ? [] : [{ id: node.id, name }])];
}

function surfacesIn(scene: Object3D, { swingingNode = "" }: Model): Surface[] {
  const surfaces: Surface[] = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    if (node instanceof Mesh) {
      surfaces.push({
        geometry: bakedGeometryOf(node),
        material: node.material,
        nodes: nodesDownTo(node, scene),
        isSwingingNode: swingingNode !== "" && isWithin(node, swingingNode),
      });
    }
  });
  if (surfaces.length === 0) {
    throw new Error("It has no meshes");
  }
  return surfaces;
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
