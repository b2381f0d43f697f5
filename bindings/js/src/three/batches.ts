import { Group } from "three";
import type { Batch } from "../index.ts";
import { countOf, discard } from "./instanced.ts";
import type { Figure, Looks } from "./looks.ts";
import { plain, selected } from "./markings.ts";

interface Shown {
  model: object | undefined;
  room: number;
  figure: Figure;
}

/** A mesh is made with room for this many more instances, so that most edits build nothing. */
const spareRoom = 16;

/** The meshes of each of the core's batches. */
export class BatchesView {
  readonly group = new Group();
  /** A drag changes this group's transform, and nothing else. */
  readonly selected = new Group();
  private readonly shown = new Map<number, Shown>();

  constructor(private readonly looks: Looks) {
    this.group.add(this.selected);
  }

  replace(batches: Batch[]): void {
    const spare = batches.flatMap(({ id }) => {
      const shown = this.shown.get(id);
      this.shown.delete(id);
      return shown ?? [];
    });
    for (const batch of batches.filter(({ instances }) => instances.length > 0)) {
      this.show(batch, this.takeFrom(spare, batch) ?? this.build(batch));
    }
    discard(spare.flatMap(({ figure }) => figure.meshes));
  }

  private show(batch: Batch, meshes: Shown): void {
    const shown = { ...meshes };
    this.shown.set(batch.id, shown);
    shown.figure.show(batch, batch.selected ? selected : plain);
    const parent = batch.selected ? this.selected : this.group;
    for (const mesh of shown.figure.meshes.filter((each) => each.parent !== parent)) {
      parent.add(mesh);
    }
    this.looks.redrawOnceLoaded([batch], () => this.shown.get(batch.id) === shown && this.replace([batch]));
  }

  /** A mesh's whole buffers are uploaded, so one that is far too large will not do. */
  private takeFrom(spare: Shown[], batch: Batch): Shown | undefined {
    const [wanted, count] = [this.looks.modelOf(batch), countOf(batch)];
    const index = spare.findIndex(
      ({ model, room }) => model === wanted && room >= count && room <= 1.5 * count + 2 * spareRoom,
    );
    return index < 0 ? undefined : spare.splice(index, 1)[0];
  }

  private build(batch: Batch): Shown {
    const room = countOf(batch) + (batch.piece === null ? spareRoom : 0);
    return { model: this.looks.modelOf(batch), room, figure: this.looks.figureFor(batch, room) };
  }
}
