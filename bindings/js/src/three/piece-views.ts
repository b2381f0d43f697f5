import { Group, type InstancedMesh, type Object3D } from "three";
import type { Batch, Quaternion } from "../index.ts";

/** A piece whose kind has a `view` in the game's file, as it is drawn. */
export interface ShownPiece {
  id: number;
  name: string;
  /** The name of the kind's `view`. */
  view: string;
  /** How the piece is turned, for what you add to `object`. Its meshes are turned already. */
  rotation: Quaternion;
  /**
   * Holds the piece's meshes, with the piece's origin for its own and the world's axes. Move it, hide it, or add to it.
   * Their materials are shared with other pieces, so give a mesh another one and do not change the one that it has.
   */
  object: Object3D;
}

/**
 * Is called whenever such a piece is drawn anew, as when it is selected, moved or opened, so keep an animation's state
 * by the piece's id. What it returns is called when that drawing is taken down.
 */
export type PieceListener = (piece: ShownPiece) => (() => void) | undefined;

/** Gathers the meshes of each piece that is batched alone, and hands them to the game. */
export class PieceViews {
  /** The name of each kind's view. */
  views = new Map<string, string>();
  private readonly batches = new Map<number, Map<number, { batch: Batch; meshes: InstancedMesh[] }>>();
  private readonly shown = new Map<number, () => void>();
  private readonly stale = new Set<number>();

  constructor(private readonly listener: PieceListener) {}

  add(piece: number, batch: Batch, meshes: InstancedMesh[]): void {
    this.batches.set(piece, (this.batches.get(piece) ?? new Map()).set(batch.id, { batch, meshes }));
    this.stale.add(piece);
  }

  remove(piece: number, batch: number): void {
    this.batches.get(piece)?.delete(batch);
    this.stale.add(piece);
  }

  /** Tells the game of the pieces that have changed. */
  flush(parentOf: (batch: Batch) => Object3D): void {
    for (const id of this.stale) {
      this.stale.delete(id);
      this.shown.get(id)?.();
      this.shown.delete(id);
      const all = [...(this.batches.get(id)?.values() ?? [])];
      if (all[0] === undefined) {
        this.batches.delete(id);
      } else {
        this.show(
          id,
          all[0].batch,
          all.flatMap(({ meshes }) => meshes),
          parentOf(all[0].batch),
        );
      }
    }
  }

  dispose(): void {
    for (const takeDown of this.shown.values()) {
      takeDown();
    }
    this.shown.clear();
  }

  private show(id: number, { piece, origin }: Batch, meshes: InstancedMesh[], parent: Object3D): void {
    const [holder, object, name] = [new Group(), new Group(), piece?.name ?? ""];
    holder.position.set(...origin);
    for (const mesh of meshes) {
      mesh.position.setScalar(0);
      mesh.updateMatrix();
      object.add(mesh);
    }
    parent.add(holder.add(object));
    const onGone = this.listener({
      id,
      name,
      view: this.views.get(name) ?? "",
      rotation: piece?.rotation ?? [0, 0, 0, 1],
      object,
    });
    this.shown.set(id, () => {
      holder.removeFromParent();
      onGone?.();
    });
  }
}
