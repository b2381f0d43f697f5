import { type Camera, Group, type InstancedMesh } from "three";
import type { Batch } from "../index.ts";
import { countOf, discard } from "./instanced.ts";
import type { Figure, Looks } from "./looks.ts";
import { plain, selected } from "./markings.ts";
import type { PieceViews } from "./piece-views.ts";
import { cullShadows, type Shading } from "./shadow-culling.ts";

interface Shown {
  model: object | undefined;
  capacity: number;
  figure: Figure;
  /** Those that stand still and cast shadows. */
  casters: InstancedMesh[];
  /** The piece, if the game has been handed these meshes. */
  handedPiece?: number;
}

/** A mesh is made with room for this many more instances, so that most edits build nothing. */
const spareCapacity = 16;
/** A camera that moves swaps batches for others of much the same sizes, and building a mesh costs more than filling it. */
const mostSpares = 64;

/** The meshes of each of the core's batches. */
export class BatchesView {
  readonly group = new Group();
  /** A drag changes this group's transform, and nothing else. */
  readonly selected = new Group();
  private readonly shown = new Map<number, Shown>();
  private readonly spares: Shown[] = [];
  private casters: InstancedMesh[] = [];

  constructor(
    private readonly looks: Looks,
    private readonly pieces: PieceViews | null,
  ) {
    this.group.add(this.selected);
  }

  replace(batches: Batch[]): void {
    if (batches.length === 0) {
      return;
    }
    for (const { id } of batches) {
      this.takeDown(id);
    }
    for (const batch of batches.filter(({ instances }) => instances.length > 0)) {
      this.show(batch, this.takeSpare(batch) ?? this.build(batch));
    }
    this.discardSpares(this.spares.length - mostSpares);
    this.pieces?.flush((batch) => this.parentOf(batch));
    this.casters = [...this.shown.values()].flatMap(({ casters }) => casters);
  }

  cullShadows(camera: Camera, shading: Shading): void {
    cullShadows(this.casters, camera, shading);
  }

  /** Of what is not in `group`. */
  dispose(): void {
    for (const [id, { handedPiece }] of this.shown) {
      if (handedPiece !== undefined) {
        this.takeDown(id);
      }
    }
    this.pieces?.dispose();
    this.discardSpares(this.spares.length);
  }

  private takeDown(id: number): void {
    const shown = this.shown.get(id);
    this.shown.delete(id);
    if (shown?.handedPiece !== undefined) {
      // The game may have changed them, so they are not used again.
      this.pieces?.remove(shown.handedPiece, id);
      discard(shown.figure.meshes);
    } else if (shown !== undefined) {
      this.spares.push(shown);
      shown.figure.meshes[0]?.parent?.remove(...shown.figure.meshes);
    }
  }

  private discardSpares(count: number): void {
    discard(this.spares.splice(0, count).flatMap(({ figure }) => figure.meshes));
  }

  private show(batch: Batch, { model, capacity, figure }: Omit<Shown, "casters">): void {
    figure.show(batch, batch.selected ? selected : plain);
    const shown: Shown = { model, capacity, figure, casters: [] };
    this.shown.set(batch.id, shown);
    if (this.pieces !== null && batch.piece !== null) {
      shown.handedPiece = batch.piece.id;
      this.pieces.add(batch.piece.id, batch, figure.meshes);
    } else {
      shown.casters = figure.meshes.filter((mesh) => mesh.castShadow && !batch.selected);
      for (const mesh of figure.meshes) {
        this.parentOf(batch).add(mesh);
      }
    }
    this.looks.redrawOnceLoaded([batch], () => this.shown.get(batch.id) === shown && this.replace([batch]));
  }

  private parentOf(batch: Batch): Group {
    return batch.selected ? this.selected : this.group;
  }

  /** A mesh's whole buffers are uploaded, so one that is far too large will not do. */
  private takeSpare(batch: Batch): Shown | undefined {
    const [wanted, count] = [this.looks.modelOf(batch), countOf(batch)];
    const index = this.spares.findLastIndex(
      ({ model, capacity }) => model === wanted && capacity >= count && capacity <= 1.5 * count + 2 * spareCapacity,
    );
    return index < 0 ? undefined : this.spares.splice(index, 1)[0];
  }

  private build(batch: Batch): Omit<Shown, "casters"> {
    const capacity = countOf(batch) + (batch.piece === null ? spareCapacity : 0);
    return { model: this.looks.modelOf(batch), capacity, figure: this.looks.figureFor(batch, capacity) };
  }
}
