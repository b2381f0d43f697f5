import {
  Color,
  Group,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  Scene,
  SRGBColorSpace,
  Vector3,
} from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { type DrawnObject, type Instances, instanceLayout } from "../index.ts";
import { geometryOf, type Layout, nearestAxis } from "./glb-geometry.ts";
import { nodesOf } from "./glb-lights-and-signs.ts";
import { materialOf, type Paint, textureOf, tinted } from "./glb-materials.ts";
import type { ModelNode } from "./gltf.ts";
import { countOf } from "./instanced.ts";
import type { Looks } from "./looks.ts";
import { tileOf } from "./textures/recipe.ts";
import { recipeOf } from "./textures/recipes.ts";

/** Makes each value once. What is shared is written to the file once. */
function remembered<Given extends unknown[], Made>(make: (...given: Given) => Made): (...given: Given) => Made {
  const known = new Map<string, Made>();
  return (...given) => {
    const key = JSON.stringify(given);
    const made = known.get(key) ?? make(...given);
    known.set(key, made);
    return made;
  };
}

/** Makes each of some nested nodes once. */
class NodeTree {
  private readonly nodes = new Map<number, Object3D>();

  constructor(readonly root: Object3D) {}

  /** The innermost of a path of nodes, which runs from the outermost in. */
  holderAt(path: ModelNode[]): Object3D {
    return path.reduce((parent: Object3D, { id, name }) => {
      const known = this.nodes.get(id);
      const node = known ?? Object.assign(new Group(), { name });
      if (known === undefined) {
        this.nodes.set(id, node);
        parent.add(node);
      }
      return node;
    }, this.root);
  }
}

/** Makes a node of each object. A part's mesh has its true size, so that no engine has to undo a scale. */
class GlbSceneBuilder {
  private readonly geometryOf = remembered(geometryOf);
  private readonly textureOf = remembered(textureOf);
  private readonly materialOf = remembered((paint: Paint) => materialOf(paint, this.textureOf(paint.material)));
  private readonly coatsOf = remembered((model: string, isSwingingNode: boolean, color: number): Material[] =>
    this.looks.pieceModels.surfacesOf({ model, isSwingingNode }).map(({ material }) => tinted(material, color)),
  );

  private readonly modelNodes = new WeakMap<Mesh, ModelNode[]>();

  constructor(private readonly looks: Looks) {}

  nodeOf({ name, drawing, lightsAndSigns }: DrawnObject): Object3D {
    const meshes = drawing.flatMap((instances) =>
      Array.from({ length: countOf(instances) }, (_, index) => this.meshesOf(instances, index)).flat(),
    );
    const node = meshes.length === 1 && meshes[0] !== undefined ? meshes[0] : this.nested(meshes);
    node.name = name || (drawing[0]?.shape ?? "");
    node.position.add(new Vector3(...(drawing[0]?.origin ?? [0, 0, 0])));
    for (const child of lightsAndSigns === undefined ? [] : nodesOf(lightsAndSigns)) {
      node.attach(child);
    }
    return node;
  }

  private meshesOf({ model, isSwingingNode = false, shape, instances }: Instances, index: number): Mesh[] {
    const numbers = instances.subarray(index * instanceLayout.stride);
    const [position, turn, size] = [new Vector3(), new Quaternion(), new Vector3()];
    new Matrix4().fromArray(numbers, instanceLayout.transform.offset).decompose(position, turn, size);
    const paint = this.paintIn(numbers);
    const meshes =
      model === ""
        ? [new Mesh(this.geometryOf(shape, sidesOf(size), layoutOf(paint, turn)), this.materialOf(paint))]
        : this.looks.pieceModels.surfacesOf({ model, isSwingingNode }).map(({ geometry, nodes = [] }, nth) => {
            const mesh = new Mesh(geometry, this.coatsOf(model, isSwingingNode, paint.color)[nth]);
            this.modelNodes.set(mesh, nodes);
            return mesh;
          });
    for (const mesh of meshes) {
      mesh.position.copy(position);
      mesh.quaternion.copy(turn).normalize();
    }
    return meshes;
  }

  /** Holds each mesh in the nodes that it has in its model's own file. */
  private nested(meshes: Mesh[]): Object3D {
    const tree = new NodeTree(new Group());
    for (const mesh of meshes) {
      tree.holderAt(this.modelNodes.get(mesh) ?? []).add(mesh);
    }
    return tree.root;
  }

  private paintIn(numbers: Float32Array): Paint {
    const [red = 0, green = 0, blue = 0, opacity = 1] = numbers.subarray(instanceLayout.color.offset);
    const [reflectance = 0, material = 0] = numbers.subarray(instanceLayout.finish.offset);
    const color = new Color().setRGB(red, green, blue, SRGBColorSpace).getHex();
    return { material: this.looks.materialNames[material] ?? "plastic", color, opacity, reflectance };
  }
}

/** Without the noise that a turn leaves in single precision, so that equal parts share a mesh. */
function sidesOf({ x, y, z }: Vector3): [number, number, number] {
  const cleaned = (side: number): number => Number(side.toPrecision(6));
  return [cleaned(x), cleaned(y), cleaned(z)];
}

function layoutOf({ material }: Paint, turn: Quaternion): Layout | null {
  const recipe = recipeOf(material);
  const skyward = nearestAxis(new Vector3(0, 1, 0).applyQuaternion(turn.clone().invert()));
  return recipe.texel === undefined
    ? null
    : { tile: tileOf(recipe), skyward: recipe.hasGrain ? null : skyward.toArray() };
}

export async function glbOf(objects: DrawnObject[], looks: Looks): Promise<ArrayBuffer> {
  if (objects.length === 0) {
    throw new Error("Nothing has been built yet");
  }
  await looks.pieceModels.loadFor(objects.flatMap(({ drawing }) => drawing));
  const scene = new Scene();
  const tree = new NodeTree(scene);
  const builder = new GlbSceneBuilder(looks);
  for (const object of objects) {
    const groups = object.groups ?? (object.group === 0 ? [] : [{ group: object.group, name: "" }]);
    const path = groups.map(({ group, name }) => ({ id: group, name: name || `Group ${group}` }));
    tree.holderAt(path).add(builder.nodeOf(object));
  }
  return (await new GLTFExporter().parseAsync(scene, { binary: true, trs: true })) as ArrayBuffer;
}
