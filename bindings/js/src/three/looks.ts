import type { BufferGeometry, InstancedMesh, Material } from "three";
import type { Batch, Instances } from "../index.ts";
import { capModel, makeCapMaterial } from "./caps.ts";
import { Cut, modelClipping, partClipping } from "./cut.ts";
import { markedCopyOf } from "./gltf.ts";
import { haloModel, makeHaloMaterial } from "./halos.ts";
import { shapeNumbers } from "./instance-glsl.ts";
import { addCompanion, countOf, fill, materialsIn, meshFor, tint } from "./instanced.ts";
import { Lighting } from "./lighting.ts";
import { type Marking, sample } from "./markings.ts";
import type { ModelLibrary } from "./model-library.ts";
import { distantModels, models } from "./models.ts";
import { makePartMaterial } from "./part-materials.ts";
import { SectionCaps } from "./section-caps.ts";
import { TextureLibrary } from "./textures/library.ts";

/** Meshes that can show other instances of the same model, as many as they have room for. */
export interface Figure {
  meshes: InstancedMesh[];
  show(instances: Instances, marking: Marking): void;
}

/** Turns the core's instances into meshes, whether they are of a shape or of a game's model. */
export class Looks {
  readonly textures: TextureLibrary;

  private readonly materials = new Map<string, Material>();
  private readonly neon: number;
  readonly cut = new Cut();
  readonly lighting = new Lighting();
  /** Always by day and without lights, for what is shown outside the world. */
  private readonly sampleLighting = new Lighting();
  readonly sectionCaps = new SectionCaps(this.lighting.daylight);
  /** Never set, for the markings that the cut leaves alone. */
  private readonly noCut = new Cut();

  constructor(
    readonly materialNames: string[],
    readonly pieceModels: ModelLibrary,
    private readonly onRedraw: () => void,
  ) {
    this.textures = new TextureLibrary(materialNames);
    this.neon = materialNames.indexOf("neon");
  }

  dispose(): void {
    this.textures.dispose();
    this.pieceModels.dispose();
    this.lighting.dispose();
    this.sectionCaps.dispose();
    for (const material of this.materials.values()) {
      material.dispose();
    }
  }

  /** Hides all that is built above a height in the world, from the next frame on. Null shows it all. */
  setCut(height: number | null): void {
    this.cut.set(height);
  }

  /** If some of a drawing's models have not been loaded, this loads them and then calls `redraw`. */
  redrawOnceLoaded(drawing: Instances[], redraw: () => void): void {
    if (!this.pieceModels.isLoaded(drawing)) {
      void this.pieceModels.loadFor(drawing).then(redraw).then(this.onRedraw);
    }
  }

  /** It shows nothing until it is told to. */
  figureFor(instances: Instances, capacity = countOf(instances)): Figure {
    return instances.model === "" ? this.shapeFor(instances, capacity) : this.modelFor(instances, capacity);
  }

  /** What a figure for these instances is built on. Another game may give the same piece another model. */
  modelOf(instances: Instances): object | undefined {
    return instances.model === "" ? shapeModelOf(instances) : this.pieceModels.surfacesOf(instances);
  }

  private shapeFor(first: Instances, capacity: number): Figure {
    const mesh = meshFor(capacity, shapeModelOf(first));
    const halo = addCompanion(mesh, haloModel, first.shape);
    const cap = addCompanion(mesh, capModel, first.shape);
    cap.layers = this.cut.capLayers;
    // After the sea and before glass, and in an order that stays as the camera moves, since the last cap drawn wins.
    cap.renderOrder = -0.9 + 0.1 * shapeNumbers[first.shape];
    const show = (instances: Instances, marking: Marking): void => {
      const materials = materialsIn(instances);
      for (const material of materials) {
        this.textures.prepare(material);
      }
      fill(mesh, instances);
      this.dressPart(mesh, instances, marking);
      halo.material = this.material(`halo ${marking.isCut}`, () => makeHaloMaterial(this.neon, this.cutFor(marking)));
      halo.count = materials.has(this.neon) && !marking.isGhost ? mesh.count : 0;
      // A sample may become neon at any moment, so its halo is kept ready.
      halo.visible = halo.count > 0 || marking === sample;
      cap.material = this.material(`cap ${marking.name}`, () =>
        makeCapMaterial(marking, this.textures, this.cut, this.lighting.daylight),
      );
      cap.count = mesh.count;
      cap.visible = marking.isCut && instances.shape !== "truss";
      if (instances.shape === "truss") {
        this.sectionCaps.follow([mesh], [], marking.isCut && !marking.isGhost && !instances.translucent);
      }
    };
    return { meshes: [mesh], show };
  }

  private dressPart(mesh: InstancedMesh, instances: Instances, marking: Marking): void {
    const make = (): Material =>
      makePartMaterial(marking, instances.translucent, this.textures, this.cutFor(marking), this.lightingFor(marking));
    mesh.material = this.material(`${marking.name} ${instances.translucent}`, make);
    mesh.customDepthMaterial = this.material("shadow", () => this.cut.makeShadowMaterial(partClipping));
    setShadows(mesh, instances, marking);
  }

  private modelFor(first: Instances, capacity: number): Figure {
    const pairs = this.pieceModels.surfacesOf(first).map(({ geometry, material }) => ({
      mesh: meshFor(capacity, geometry),
      material,
    }));
    const [meshes, originals] = [pairs.map(({ mesh }) => mesh), pairs.map(({ material }) => material)];
    const show = (instances: Instances, marking: Marking): void => {
      for (const { mesh, material } of pairs) {
        fill(mesh, instances);
        tint(mesh);
        this.dressSurface(mesh, material, marking);
        setShadows(mesh, instances, marking);
      }
      const isCapped = marking.isCut && !marking.isGhost && originals.every(({ visible }) => visible);
      this.sectionCaps.follow(meshes, originals, isCapped);
    };
    return { meshes, show };
  }

  private dressSurface(mesh: InstancedMesh, original: Material, marking: Marking): void {
    const make = (): Material => markedCopyOf(original, marking, this.cutFor(marking), this.lightingFor(marking));
    mesh.material = this.material(`${marking.name} ${original.uuid}`, make);
    // Each has its own, since three.js hands it the original's map, to cut the shadows of leaves out with.
    mesh.customDepthMaterial = this.material(`shadow ${original.uuid}`, () =>
      this.cut.makeShadowMaterial(modelClipping),
    );
  }

  private lightingFor(marking: Marking): Lighting {
    return marking === sample ? this.sampleLighting : this.lighting;
  }

  private cutFor(marking: Marking): Cut {
    return marking.isCut ? this.cut : this.noCut;
  }

  private material(key: string, make: () => Material): Material {
    const material = this.materials.get(key) ?? make();
    this.materials.set(key, material);
    return material;
  }
}

function shapeModelOf({ shape, isDistant }: Instances & Pick<Batch, "isDistant">): BufferGeometry {
  return (isDistant ? distantModels : models)[shape];
}

function setShadows(mesh: InstancedMesh, { translucent }: Instances, { isGhost }: Marking): void {
  mesh.castShadow = !translucent && !isGhost;
  mesh.receiveShadow = !isGhost;
}
