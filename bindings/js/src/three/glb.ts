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
import { materialOf, type Paint, textureOf, tinted } from "./glb-materials.ts";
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

/** Makes a node of each object. A part's mesh has its true size, so that no engine has to undo a scale. */
class GlbSceneBuilder {
  private readonly geometryOf = remembered(geometryOf);
  private readonly textureOf = remembered(textureOf);
  private readonly materialOf = remembered((paint: Paint) => materialOf(paint, this.textureOf(paint.material)));
  private readonly coatsOf = remembered((model: string, isSwingingNode: boolean, color: number): Material[] =>
    this.looks.pieceModels.surfacesOf({ model, isSwingingNode }).map(({ material }) => tinted(material, color)),
  );

  constructor(private readonly looks: Looks) {}

  nodeOf({ name, drawing }: DrawnObject): Object3D {
    const meshes = drawing.flatMap((instances) =>
      Array.from({ length: countOf(instances) }, (_, index) => this.meshesOf(instances, index)).flat(),
    );
    const node = meshes.length === 1 && meshes[0] !== undefined ? meshes[0] : new Group().add(...meshes);
    node.name = name || (drawing[0]?.shape ?? "");
    node.position.add(new Vector3(...(drawing[0]?.origin ?? [0, 0, 0])));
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
        : this.looks.pieceModels
            .surfacesOf({ model, isSwingingNode })
            .map(({ geometry }, nth) => new Mesh(geometry, this.coatsOf(model, isSwingingNode, paint.color)[nth]));
    for (const mesh of meshes) {
      mesh.position.copy(position);
      mesh.quaternion.copy(turn).normalize();
    }
    return meshes;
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
  const groupOf = remembered((group: number): Object3D => {
    const node = new Group();
    node.name = `Group ${group}`;
    scene.add(node);
    return node;
  });
  const builder = new GlbSceneBuilder(looks);
  for (const object of objects) {
    (object.group === 0 ? scene : groupOf(object.group)).add(builder.nodeOf(object));
  }
  return (await new GLTFExporter().parseAsync(scene, { binary: true, trs: true })) as ArrayBuffer;
}
