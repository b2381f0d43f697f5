import { BoxGeometry, MeshLambertMaterial } from "three";
import type { Drawing, Instances, Model, PieceKind } from "../index.ts";
import type { Decoders, WorkerAddress } from "./decoders.ts";
import { loadSurfaces, type Surface } from "./gltf.ts";
import { SharedTextures } from "./shared-textures.ts";

export interface ModelSource {
  /** An address that ends in a slash, or is empty. */
  folder: string;
  transcoderWorker: WorkerAddress;
  onError(path: string, error: unknown): void;
}

interface Entry {
  kind: PieceKind;
  model: Model;
  /** All but those of the swinging node. */
  surfaces: Surface[];
  leaf: Surface[];
  loading?: Promise<void>;
  isLoaded: boolean;
}

/** The box that fits a piece's slots. */
function boxFor({ size }: PieceKind, visible: boolean): Surface[] {
  const geometry = new BoxGeometry(...size).translate(0, size[1] / 2, 0);
  return [{ geometry, material: new MeshLambertMaterial({ color: "#c9b08a", visible }), isSwingingNode: false }];
}

/** A game's glTF models, each of which is fetched when it is first asked for. */
export class ModelLibrary {
  private readonly entries = new Map<string, Entry>();
  private readonly textures = new SharedTextures();
  private decoders: Promise<Decoders> | undefined;

  constructor(private readonly source: ModelSource) {}

  /** Forgets the models of these pieces, since another game may give the same piece another model. */
  setPalette(palette: PieceKind[]): void {
    for (const kind of palette) {
      if (kind.model !== null) {
        this.entries.set(kind.name, { kind, model: kind.model, surfaces: [], leaf: [], isLoaded: false });
      }
    }
  }

  /** Until the model has loaded, this is an unseen box, by which the piece has bounds. */
  surfacesOf({ model, isSwingingNode }: Pick<Instances, "model" | "isSwingingNode">): Surface[] {
    const entry = this.entries.get(model);
    if (entry?.surfaces.length === 0 && !entry.isLoaded) {
      entry.surfaces = boxFor(entry.kind, false);
    }
    return (isSwingingNode ? entry?.leaf : entry?.surfaces) ?? [];
  }

  isLoaded(drawing: Drawing): boolean {
    return drawing.every(({ model }) => this.entries.get(model)?.isLoaded ?? true);
  }

  /** By the pieces' names. It never rejects: a model that cannot be had becomes a box. */
  async load(pieces: string[]): Promise<void> {
    const entries = [...new Set(pieces)].flatMap((piece) => this.entries.get(piece) ?? []);
    for (const entry of entries) {
      entry.loading ??= this.fetch(entry);
    }
    await Promise.all(entries.map(({ loading }) => loading));
  }

  loadFor(drawing: Drawing): Promise<void> {
    return this.load(drawing.map(({ model }) => model));
  }

  dispose(): void {
    this.textures.dispose();
    this.decoders?.then(
      (decoders) => decoders.dispose(),
      () => {},
    );
  }

  private async fetch(entry: Entry): Promise<void> {
    const { path } = entry.model;
    try {
      const address = this.source.folder + path.split("/").map(encodeURIComponent).join("/");
      this.decoders ??= import("./decoders.ts").then(({ Decoders }) => new Decoders(this.source.transcoderWorker));
      const loader = (await this.decoders).newLoader().register(this.textures.plugin);
      const surfaces = await loadSurfaces(loader, address, entry.model);
      entry.surfaces = surfaces.filter(({ isSwingingNode }) => !isSwingingNode);
      entry.leaf = surfaces.filter(({ isSwingingNode }) => isSwingingNode);
    } catch (error) {
      entry.surfaces = boxFor(entry.kind, true);
      this.source.onError(path, error);
    }
    entry.isLoaded = true;
  }
}
