import { signal } from "@preact/signals";
import { Box3, Matrix4, type Object3D, type Scene } from "three";
import type { Area, Bounds, Builder, Game, State } from "trowel";
import type { Session } from "../session.ts";
import { AreasView } from "./areas.ts";
import { BatchesView } from "./batches.ts";
import { DrawingView } from "./drawing.ts";
import { matrixOf, TurnEasing } from "./easing.ts";
import { Land } from "./land.ts";
import { Looks } from "./looks.ts";
import { ghostMarking, plain, selected } from "./markings.ts";
import { OthersView } from "./others.ts";
import { Outdoors, type Outlook } from "./outdoors.ts";
import { StirView } from "./stir.ts";

/** True if that moved it. */
function place(object: Object3D, matrix: Matrix4): boolean {
  const moved = !matrix.equals(object.matrix);
  object.matrixAutoUpdate = false;
  object.matrix.copy(matrix);
  object.matrixWorldNeedsUpdate = true;
  return moved;
}

/** Keeps a scene in step with a session. Each method that answers true has changed what shows. */
export class WorldView {
  readonly looks: Looks;
  /** The game that is shown: null until it has arrived, and while its models load. */
  readonly game = signal<Game | null>(null);
  /** The others who are near. */
  builders: Builder[] = [];
  readonly stir: StirView;

  private readonly outdoors: Outdoors;
  private readonly batches: BatchesView;
  private readonly scenery: DrawingView;
  private readonly ghost: DrawingView;
  private readonly others: OthersView;
  private readonly areas = new AreasView();
  private readonly claim = new AreasView();
  private readonly easing = new TurnEasing();
  private land: Land | null = null;

  private arrivedGame: Game | null = null;
  private shownAreas: Area[] | null = null;
  private shownClaim = "";
  private shownCut: number | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly session: Session,
  ) {
    this.looks = new Looks(session.core.materialNames());
    this.outdoors = new Outdoors(scene);
    this.batches = new BatchesView(this.looks);
    this.scenery = new DrawingView(this.looks);
    this.ghost = new DrawingView(this.looks);
    this.others = new OthersView(this.looks);
    this.stir = new StirView(this.looks);
    this.batches.selected.add(this.stir.selectedObjects.group);
    scene.add(this.others.group, this.stir.group);
    scene.add(this.batches.group, this.scenery.group, this.ghost.group, this.areas.mesh, this.claim.mesh);
  }

  /** Of all that is built, or while nothing is, of the scenery and the hills. */
  bounds(): Bounds | null {
    const box = new Box3().expandByObject(this.batches.group);
    if (box.isEmpty()) {
      box.expandByObject(this.scenery.group).expandByObject(this.land?.hills ?? this.scenery.group);
    }
    return box.isEmpty() ? null : { low: box.min.toArray(), high: box.max.toArray() };
  }

  showEdits(): boolean {
    const arrived = this.session.game.value;
    if (arrived !== null && arrived !== this.arrivedGame) {
      void this.setUp(arrived);
    }
    const game = this.game.value;
    const batches = game === null ? [] : this.session.client.takeBatches();
    this.batches.replace(batches);
    return batches.length > 0;
  }

  showStir(unseenPlayer: number | null): boolean {
    const game = this.game.value;
    return game !== null && this.stir.show(this.session.client, game, unseenPlayer);
  }

  showTools(state: State): boolean {
    const game = this.game.value;
    return (
      game !== null &&
      [
        this.showSelection(state),
        this.showCut(state),
        this.showGhost(state),
        this.showOthers(),
        this.showAreas(state, game),
        this.showClaim(state, game),
      ].includes(true)
    );
  }

  /** While this answers true, it wants another frame. */
  animate(seconds: number, state: State): boolean {
    const { ghost, motion, lastTurn } = state;
    // A run of pieces has no one middle to turn about.
    const lag = this.easing.advance(
      seconds,
      lastTurn,
      state.isOnGrid && ghost?.count !== 1 ? undefined : ghost?.bounds,
    );
    const ghostShift = new Matrix4().makeTranslation(...(ghost?.offset ?? [0, 0, 0]));
    return [
      place(this.ghost.group, ghostShift.premultiply(lag)),
      place(this.batches.selected, motion === null ? new Matrix4() : matrixOf(motion).premultiply(lag)),
    ].includes(true);
  }

  surround(camera: Outlook): void {
    const ground = this.game.value?.ground;
    this.outdoors.surround(camera, ground?.seaLevel ?? ground?.height ?? 0);
    this.land?.surround(camera.lens.position, this.outdoors.visibility);
  }

  private async setUp(game: Game): Promise<void> {
    this.arrivedGame = game;
    this.game.value = null;
    if (game.palette.some((kind) => kind.model !== null)) {
      await this.looks.loadModels(game.palette);
    }
    if (game === this.arrivedGame) {
      this.land?.dispose();
      this.land = new Land(game);
      this.scene.add(this.land.group);
      this.scenery.show(game.scenery, plain);
      // Areas lie on the ground, so they are laid again, and that draws the frame.
      this.shownAreas = null;
      this.game.value = game;
      this.session.onChange();
    }
  }

  private showSelection({ ghost }: State): boolean {
    const wasVisible = this.batches.selected.visible;
    this.batches.selected.visible = ghost?.replacesSelection !== true;
    return this.batches.selected.visible !== wasVisible;
  }

  private showCut({ cut }: State): boolean {
    const changed = cut !== this.shownCut;
    this.shownCut = cut;
    this.looks.setCut(cut);
    return changed;
  }

  private showGhost(state: State): boolean {
    const ghost = this.session.client.takeGhost();
    if (ghost !== null) {
      const standsIn = state.ghost?.replacesSelection === true && ghost.color === null;
      this.ghost.show(ghost.drawing, standsIn ? selected : ghostMarking(ghost.color));
    }
    return ghost !== null;
  }

  private showOthers(): boolean {
    const company = this.session.client.takeCompany();
    if (company === null) {
      return false;
    }
    this.builders = company.near;
    if (`${company.present}` !== `${this.session.present.peek()}`) {
      this.session.present.value = company.present;
    }
    return this.others.show(company.near);
  }

  private showAreas(state: State, game: Game): boolean {
    const areas = this.session.areas.value;
    const isBuilding = !state.isSelecting || state.ghost !== null;
    const visible = isBuilding && state.pieceOptions.showAreas && areas.length > 0;
    const changed = areas !== this.shownAreas || visible !== this.areas.mesh.visible;
    if (areas !== this.shownAreas) {
      this.areas.show(areas, game.ground);
    }
    this.shownAreas = areas;
    this.areas.mesh.visible = visible;
    return changed;
  }

  private showClaim({ ghost }: State, game: Game): boolean {
    const claims: Area[] = ghost?.claim ? [{ ...ghost.claim, standing: ghost.refusal ? "closed" : "admitted" }] : [];
    const description = JSON.stringify(claims);
    if (description === this.shownClaim) {
      return false;
    }
    this.shownClaim = description;
    this.claim.show(claims, game.ground);
    this.claim.mesh.visible = claims.length > 0;
    return true;
  }
}
