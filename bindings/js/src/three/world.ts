import { Box3, type Camera, Group, InstancedMesh, Matrix4, Mesh, type Object3D, type Scene, Vector3 } from "three";
import type { Bounds, Client, Drawing, DrawnObject, Figure, Game, Roster, State } from "../index.ts";
import type { AvatarMaker } from "./avatars.ts";
import { BatchesView } from "./batches.ts";
import { ClaimsView } from "./claims.ts";
import { DrawingView } from "./drawing.ts";
import { matrixOf, TurnEasing } from "./easing.ts";
import { Land } from "./land.ts";
import { Looks } from "./looks.ts";
import { collapsing, collider, ghostMarking, plain, selected, support } from "./markings.ts";
import { ModelLibrary } from "./model-library.ts";
import { MotionView } from "./motion.ts";
import { OthersView } from "./others.ts";
import { Outdoors } from "./outdoors.ts";
import { OverlayView } from "./overlay.ts";
import { type Past, PastView } from "./past.ts";
import { type PieceListener, PieceViews } from "./piece-views.ts";
import { type MaterialLook, materialLooksOf, type Sample, sampleOf } from "./samples.ts";
import { SignsView } from "./signs.ts";
import { ThumbnailRenderer } from "./thumbnail-renderer.ts";

const usualDistance = 30;
const visibilityWithoutHaze = 5000;

export interface WorldViewOptions {
  /** Whether it adds a sky, a sun and haze to the scene. By default it does. */
  outdoors?: boolean;
  /** Whether it draws the game's ground and sea. By default it does. */
  ground?: boolean;
  /** The address of the game's folder, ending in a slash, for its pieces' glTF models. By default the page's own. */
  gameFolder?: string;
  /**
   * Whether each model is fetched when it is first drawn, so that its pieces appear a little later. By default all are
   * fetched before anything is shown.
   */
  lazyModels?: boolean;
  /**
   * Whether the world is drawn for the outlook's camera alone, which a large world needs: distant parts are coarse, and
   * only what matters to that camera casts shadows. By default everything is drawn in full, for any number of cameras.
   */
  levelOfDetail?: boolean;
  /**
   * Gives the address of the worker that transcodes KTX2 textures, from the blob address of its script. That script needs
   * `unsafe-eval`, so a page whose content security policy forbids it starts a worker of its own that imports the blob.
   */
  transcoderWorker?(script: string): string;
  /** Called once for each character and villager that comes near, for a game that draws its own. */
  makeAvatar?: AvatarMaker;
  /** Called with the meshes of each piece whose kind has a `view`, for the game to animate or to add to. */
  onPiece?: PieceListener;
  /** Called when a model cannot be loaded, so that its piece is drawn as a box. By default this logs to the console. */
  onError?(path: string, error: unknown): void;
  /**
   * Called when the view needs another `update`, even if the client has not changed: for a page that draws on demand.
   */
  onWake?(): void;
}

export interface Outlook {
  camera: Camera;
  /** The distance to what is being looked at, which the shadows and the haze are scaled to. By default 30. */
  distance?: number;
  /** Whether the camera is inside the player's character, which is then not drawn. */
  isFirstPerson?: boolean;
}

/** True if that moved it. */
function place(object: Object3D, matrix: Matrix4): boolean {
  const moved = !matrix.equals(object.matrix);
  object.matrixAutoUpdate = false;
  object.matrix.copy(matrix);
  object.matrixWorldNeedsUpdate = true;
  return moved;
}

function focusOf(camera: Camera, distance: number): Vector3 {
  return camera.getWorldPosition(new Vector3()).addScaledVector(camera.getWorldDirection(new Vector3()), distance);
}

/** Keeps a scene in step with a client: its world, its ghost and selection, the areas, and the other builders. */
export class WorldView {
  /** The look of each material, indexed by its number. */
  readonly materials: MaterialLook[];

  /** Whether the colliders and the sockets of the nearest pieces are drawn over them, from the next update on. */
  showsColliders = false;
  /** Whether the nearest pieces are coloured by their support, from the next update on. */
  showsSupport = false;
  /** An hour to show in place of the world's, from the next update on, as while an owner is choosing one. */
  previewedHour: number | null = null;
  private readonly group = new Group();
  private readonly colliders: OverlayView;
  private readonly support: OverlayView;
  private readonly collapsing: DrawingView;
  private readonly past: PastView;
  private readonly signs: SignsView;
  private readonly looks: Looks;
  private readonly outdoors: Outdoors | null;
  private readonly batches: BatchesView;
  private readonly pieces: PieceViews | null;
  private readonly scenery: DrawingView;
  private readonly ghost: DrawingView;
  private readonly others: OthersView;
  private readonly motion: MotionView;
  private readonly claims = new ClaimsView();
  private readonly easing = new TurnEasing();
  private readonly eye = new Vector3();
  private land: Land | null = null;
  private thumbnails: ThumbnailRenderer | null = null;

  private arrivedGame: Game | null = null;
  private shownGame: Game | null = null;
  private shownRoster: Roster = { present: [], near: [] };
  private shownCut: number | null = null;
  private showsBuried = false;
  private hasNewEdits = false;

  /** A client has one view at a time. */
  constructor(
    private readonly client: Client,
    scene: Scene,
    private readonly options: WorldViewOptions = {},
  ) {
    client.redraw();
    const models = new ModelLibrary({
      folder: options.gameFolder ?? "",
      transcoderWorker: options.transcoderWorker ?? ((script) => script),
      onError: options.onError ?? console.error,
    });
    this.looks = new Looks(client.materialNames(), models, () => this.wake());
    this.materials = materialLooksOf(this.looks);
    this.outdoors = options.outdoors === false ? null : new Outdoors(scene, this.group, this.looks.lighting.daylight);
    this.pieces = options.onPiece === undefined ? null : new PieceViews(options.onPiece);
    this.batches = new BatchesView(this.looks, this.pieces);
    this.scenery = new DrawingView(this.looks);
    this.ghost = new DrawingView(this.looks);
    this.others = new OthersView(this.looks);
    this.motion = new MotionView(this.looks, options.makeAvatar);
    this.colliders = new OverlayView(this.looks, collider, (point) => client.drawColliders(point));
    this.support = new OverlayView(this.looks, support, (point) => client.drawSupport(point));
    this.collapsing = new DrawingView(this.looks);
    this.past = new PastView(this.looks);
    this.signs = new SignsView(this.looks.lighting, this.looks.cut);
    this.batches.selected.add(this.motion.selectedObjects.group, this.signs.selected);
    this.group.add(this.others.group, this.motion.group, this.batches.group);
    this.group.add(this.scenery.group, this.ghost.group, this.claims.group, this.signs.group);
    this.group.add(this.colliders.group, this.support.group, this.collapsing.group, this.past.group);
    scene.add(this.group);
  }

  /** The game that is shown: null until it has arrived, and while its models load. */
  get game(): Game | null {
    return this.shownGame;
  }

  /** The other players as of the last update, for a page that gives them name tags. */
  get roster(): Roster {
    return this.shownRoster;
  }

  /** An alias of `roster`. */
  get company(): Roster {
    return this.shownRoster;
  }

  /** The characters and villagers as of the last update, for a page that gives them name tags. */
  get figures(): Figure[] {
    return this.motion.figures;
  }

  /** To be called before each frame is drawn, with its time. True if what shows has changed. */
  update(seconds: number, { camera, distance = usualDistance, isFirstPerson = false }: Outlook): boolean {
    camera.getWorldPosition(this.eye);
    this.showEdits();
    const game = this.shownGame;
    const { hasNewEdits } = this;
    const changes = [hasNewEdits];
    this.hasNewEdits = false;
    if (game !== null) {
      const state = this.client.state();
      changes.push(
        this.motion.show(this.client, game, isFirstPerson ? this.client.holdings().player : null),
        this.showSelection(state),
        this.showCut(state),
        this.showBuried(state),
        this.showGhost(state),
        this.showOthers(),
        this.claims.show(this.client.areas(), state, game.ground),
        this.animate(seconds, state),
        this.colliders.show(game, this.showsColliders ? focusOf(camera, distance) : null, hasNewEdits),
        this.support.show(game, this.showsSupport ? focusOf(camera, distance) : null, hasNewEdits),
        this.showCollapsing(),
        this.showLightsAndSigns(),
        this.outdoors?.setHour(this.previewedHour ?? state.hour) ?? false,
      );
      this.looks.sectionCaps.update(state.cut);
    }
    this.surround(this.eye, distance);
    if (this.options.levelOfDetail && this.outdoors !== null && this.land !== null) {
      const towardSun = this.looks.lighting.daylight.uniforms.towardSun.value;
      this.batches.cullShadows(camera, { towardSun, floor: this.land.lowest });
    }
    return changes.includes(true);
  }

  /** The bounds of all that is built or, while nothing is, of the scenery and the hills. */
  bounds(): Bounds | null {
    this.showEdits();
    const box = new Box3().expandByObject(this.batches.group);
    if (box.isEmpty()) {
      box.expandByObject(this.scenery.group).expandByObject(this.land?.hills ?? this.scenery.group);
    }
    return box.isEmpty() ? null : { low: box.min.toArray(), high: box.max.toArray() };
  }

  /** Shows drawings from the world's history, until the next call. */
  showPast(past: Past): void {
    this.past.show(past);
    this.wake();
  }

  makeSample(): Sample {
    return sampleOf(this.looks);
  }

  /** Resolves once a sample would show the whole of the drawing. Only with `lazyModels` is there anything to wait for. */
  loadModelsOf(drawing: Drawing): Promise<void> {
    return this.looks.pieceModels.loadFor(drawing);
  }

  /** A small picture of a drawing, such as one from `client.drawPiece`, as a data address. */
  async pictureOf(drawing: Drawing): Promise<string> {
    await this.loadModelsOf(drawing);
    this.thumbnails ??= new ThumbnailRenderer(this.makeSample());
    return this.thumbnails.pictureOf(drawing);
  }

  /** A binary glTF file of the objects, with their groups, textures, lights and signs. */
  async glbOf(objects: DrawnObject[]): Promise<ArrayBuffer> {
    // Only a page that exports pays for the exporter.
    const { glbOf } = await import("./glb.ts");
    return glbOf(objects, this.looks);
  }

  /** Takes all that the view added out of the scene, and frees its memory on the graphics card. */
  dispose(): void {
    this.arrivedGame = null;
    this.thumbnails?.dispose();
    this.outdoors?.dispose();
    this.looks.dispose();
    this.batches.dispose();
    this.motion.dispose();
    this.signs.dispose();
    this.group.removeFromParent().traverse((object) => {
      if (object instanceof Mesh) {
        object.geometry.dispose();
        object.material.dispose();
      }
      if (object instanceof InstancedMesh) {
        object.dispose();
      }
    });
  }

  private showEdits(): void {
    const arrived = this.client.game();
    if (arrived !== null && arrived !== this.arrivedGame) {
      void this.setUp(arrived);
    }
    if (this.shownGame === null) {
      return;
    }
    const { levelOfDetail = false } = this.options;
    const batches = levelOfDetail ? this.client.takeBatchesFor(this.eye.toArray()) : this.client.takeBatches();
    this.batches.replace(batches);
    this.hasNewEdits ||= batches.length > 0;
    if (levelOfDetail && batches.length > 0) {
      // The core may have more to give.
      this.options.onWake?.();
    }
  }

  private async setUp(game: Game): Promise<void> {
    this.arrivedGame = game;
    this.shownGame = null;
    this.looks.pieceModels.setPalette(game.palette);
    if (this.pieces !== null) {
      this.pieces.views = new Map(game.palette.map(({ name, view }) => [name, view]));
    }
    if (!this.options.lazyModels && game.palette.some((kind) => kind.model !== null)) {
      await this.looks.pieceModels.load(game.palette.map(({ name }) => name));
    }
    if (game === this.arrivedGame) {
      this.land?.dispose();
      this.land = this.options.ground === false ? null : new Land(game, this.looks.lighting);
      if (this.land !== null) {
        this.group.add(this.land.group);
      }
      this.showsBuried = false;
      this.scenery.show(game.scenery, plain);
      this.shownGame = game;
      this.wake();
    }
  }

  private wake(): void {
    this.hasNewEdits = true;
    this.options.onWake?.();
  }

  private animate(seconds: number, state: State): boolean {
    const { ghost, motion, lastTurn } = state;
    // A run of pieces has no one middle to turn about.
    const bounds = state.isOnGrid && ghost?.count !== 1 ? undefined : ghost?.bounds;
    const lag = this.easing.advance(seconds, lastTurn, bounds);
    const ghostShift = new Matrix4().makeTranslation(...(ghost?.offset ?? [0, 0, 0]));
    const hasMoved = [
      place(this.ghost.group, ghostShift.premultiply(lag)),
      place(this.batches.selected, motion === null ? new Matrix4() : matrixOf(motion).premultiply(lag)),
    ].includes(true);
    if (hasMoved) {
      this.options.onWake?.();
    }
    return hasMoved;
  }

  private surround(eye: Vector3, distance: number): void {
    const ground = this.shownGame?.ground;
    this.outdoors?.surround(Math.max(distance, eye.y - (ground?.seaLevel ?? ground?.height ?? 0)));
    this.land?.surround(eye, this.outdoors?.visibility ?? visibilityWithoutHaze);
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

  private showBuried({ undergroundCount }: State): boolean {
    const changed = undergroundCount > 0 !== this.showsBuried;
    if (changed) {
      this.showsBuried = !this.showsBuried;
      this.land?.setSeeThrough(this.showsBuried);
      this.outdoors?.setSkyFirst(this.showsBuried);
    }
    return changed;
  }

  private showGhost(state: State): boolean {
    const ghost = this.client.takeGhost();
    if (ghost !== null) {
      const standsIn = state.ghost?.replacesSelection === true && ghost.color === null;
      this.ghost.show(ghost.drawing, standsIn ? selected : ghostMarking(ghost.color));
    }
    return ghost !== null;
  }

  private showCollapsing(): boolean {
    const drawing = this.client.takeCollapsing();
    if (drawing !== null) {
      this.collapsing.show(drawing, collapsing);
    }
    return drawing !== null;
  }

  private showLightsAndSigns(): boolean {
    const lightsAndSigns = this.client.takeLightsAndSigns(this.eye.toArray());
    const hasNewLights = this.looks.lighting.show(lightsAndSigns?.lights ?? null, this.batches.selected.matrix);
    const hasNewSigns = this.signs.show(lightsAndSigns?.signs ?? null);
    if (this.signs.isBehind) {
      this.options.onWake?.();
    }
    return hasNewLights || hasNewSigns;
  }

  private showOthers(): boolean {
    const roster = this.client.takeRoster();
    this.shownRoster = roster ?? this.shownRoster;
    return roster !== null && this.others.show(roster.near);
  }
}
