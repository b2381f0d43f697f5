import type { InstancedMesh, Material } from "three";
import type { Instances, PieceKind } from "trowel";
import { loadSurfaces, markedCopyOf, type Surface } from "./gltf.ts";
import { meshOfShape, meshOfSurface } from "./instanced.ts";
import type { Marking } from "./markings.ts";
import { makePartMaterial } from "./part-materials.ts";

/** Turns the core's instances into meshes, whether they are of a shape or of a game's model. */
export class Looks {
  private readonly materials = new Map<string, Material>();
  private readonly surfacesByPiece = new Map<string, Surface[]>();

  constructor(private readonly materialNames: string[]) {}

  async loadModels(palette: PieceKind[]): Promise<void> {
    await Promise.all(
      palette.map(async (kind) => {
        if (kind.model !== null) {
          this.surfacesByPiece.set(kind.name, await loadSurfaces(kind, kind.model));
        }
      }),
    );
  }

  meshesOf(instances: Instances, marking: Marking): InstancedMesh[] {
    const meshes = instances.model === "" ? [this.shapeOf(instances, marking)] : this.modelOf(instances, marking);
    for (const mesh of meshes) {
      mesh.castShadow = !instances.translucent && !marking.isGhost;
      mesh.receiveShadow = !marking.isGhost;
    }
    return meshes;
  }

  private shapeOf(instances: Instances, marking: Marking): InstancedMesh {
    const make = (): Material => makePartMaterial(marking, instances.translucent, this.materialNames);
    return meshOfShape(instances, this.material(`${marking.name} ${instances.translucent}`, make));
  }

  private modelOf(instances: Instances, marking: Marking): InstancedMesh[] {
    return (this.surfacesByPiece.get(instances.model) ?? []).map(({ geometry, material }) => {
      const marked = this.material(`${marking.name} ${material.uuid}`, () => markedCopyOf(material, marking));
      return meshOfSurface(instances, geometry, marked);
    });
  }

  private material(key: string, make: () => Material): Material {
    const material = this.materials.get(key) ?? make();
    this.materials.set(key, material);
    return material;
  }
}
