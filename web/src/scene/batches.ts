import { Group, type InstancedMesh } from "three";
import type { Batch, PieceKind } from "trowel";
import { discard } from "./instanced.ts";
import type { Looks } from "./looks.ts";
import { plain, selected } from "./markings.ts";
import { Swing } from "./swing.ts";

/** The meshes of each of the core's batches. */
export class BatchesView {
  readonly group = new Group();
  /** A drag changes this group's transform, and nothing else. */
  readonly selected = new Group();
  private readonly meshes = new Map<number, InstancedMesh[]>();
  private readonly swingsByPiece = new Map<number, Swing>();

  constructor(private readonly looks: Looks) {
    this.group.add(this.selected);
  }

  replace(batches: Batch[], palette: PieceKind[]): void {
    for (const batch of batches) {
      discard(this.meshes.get(batch.id) ?? []);
      this.meshes.delete(batch.id);
    }
    for (const batch of batches.filter(({ instances }) => instances.length > 0)) {
      this.add(batch, palette);
    }
    for (const [piece, { hinge }] of this.swingsByPiece) {
      if (hinge.children.length === 0) {
        hinge.removeFromParent();
        this.swingsByPiece.delete(piece);
      }
    }
  }

  /** Opens one piece's swing, and shuts the rest. True if any moved. */
  swing(seconds: number, openPiece: number): boolean {
    return [...this.swingsByPiece].map(([piece, swing]) => swing.advance(seconds, piece === openPiece)).includes(true);
  }

  private add(batch: Batch, palette: PieceKind[]): void {
    const meshes = this.looks.meshesOf(batch, batch.selected ? selected : plain);
    this.meshes.set(batch.id, meshes);
    const { piece } = batch;
    if (piece !== null && !batch.selected && palette.find(({ name }) => name === piece.name)?.view === "swing") {
      const swing = this.swingsByPiece.get(piece.id) ?? new Swing();
      this.swingsByPiece.set(piece.id, swing);
      swing.hang(meshes, batch.origin, piece.turns);
      this.group.add(swing.hinge);
    } else {
      (batch.selected ? this.selected : this.group).add(...meshes);
    }
  }
}
