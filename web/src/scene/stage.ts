import { signal } from "@preact/signals";
import { Box3, Scene, Vector3, WebGLRenderer } from "three";
import type { Bounds, Builder } from "trowel";
import type { Pixel } from "../importing.ts";
import type { Session } from "../session.ts";
import { FreeCamera } from "./camera.ts";
import { recallViewpoint, rememberViewpoint } from "./viewpoint.ts";
import { WorldView } from "./world.ts";

const sharpestPixelRatio = 2;
const firstFrameSeconds = 1 / 60;
const longestFrameSeconds = 0.5;
const attendMilliseconds = 70;
/** How much is brought into view round the room's home, when nothing built is near. */
const homeReach = 40;

export interface NameTag extends Pixel {
  id: number;
  player: number;
}

/** Draws the session's world, and only when something that shows has changed. */
export class Stage {
  readonly camera: FreeCamera;
  readonly world: WorldView;
  /** Where the top of the ghost shows. */
  readonly ghostPixel = signal<Pixel | null>(null);
  /** Where the others who are in view show. */
  readonly nameTags = signal<NameTag[]>([]);

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private frameIsDue = false;
  /** Null unless frames are following one another. */
  private lastFrameTime: number | null = null;
  private viewIsStale = true;
  private hasViewpoint = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly session: Session,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;

    this.world = new WorldView(this.scene, session);
    this.camera = new FreeCamera(canvas, {
      wake: () => this.requestFrame(),
      pointAt: (x, y) => session.client.pointAt(x, y),
      surfaceHeightAt: (x, z) => this.surfaceHeightAt(x, z),
      spareFinger: () => session.state.value.isOnGrid,
    });

    session.onChange = () => this.requestFrame();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.resize());
    window.addEventListener("hashchange", () => this.goToRecalledViewpoint());
    this.goToRecalledViewpoint();
    this.attend();
    setInterval(() => this.attend(), attendMilliseconds);
  }

  /** Brings the selection into view, or with none all that is built nearby, or with nothing nearby the room's home. */
  focus(): void {
    const { client } = this.session;
    const home = new Box3().expandByPoint(new Vector3(...client.home())).expandByScalar(homeReach);
    const bounds = client.selectionBounds() ?? this.world.bounds();
    this.camera.frame(bounds ?? { low: home.min.toArray(), high: home.max.toArray() }, { margin: 1.05, glide: true });
  }

  /** Until the camera has been put somewhere, the room chooses what to send. */
  private attend(): void {
    if (this.hasViewpoint) {
      this.session.client.attend(this.camera.viewpoint().target.toArray());
    }
  }

  private goToRecalledViewpoint(): void {
    const viewpoint = recallViewpoint();
    if (viewpoint !== null) {
      this.camera.jumpTo(viewpoint);
      this.hasViewpoint = true;
    }
  }

  private resize(): void {
    const width = Math.max(this.canvas.clientWidth, 1);
    const height = Math.max(this.canvas.clientHeight, 1);
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, sharpestPixelRatio));
    this.camera.lens.aspect = width / height;
    this.viewIsStale = true;
    // Resizing has cleared the canvas, which would flash if it waited for the next frame.
    this.show(0);
  }

  private requestFrame(): void {
    if (!this.frameIsDue) {
      this.frameIsDue = true;
      requestAnimationFrame((time) => this.runFrame(time));
    }
  }

  private runFrame(time: number): void {
    this.frameIsDue = false;
    const seconds = this.lastFrameTime === null ? firstFrameSeconds : (time - this.lastFrameTime) / 1000;
    this.show(Math.min(seconds, longestFrameSeconds));
    this.lastFrameTime = this.frameIsDue ? time : null;
  }

  private show(seconds: number): void {
    this.session.takeNews();
    const worldChanged = this.world.showEdits();
    const viewChanged = this.moveCamera(seconds);
    const state = this.session.client.state();
    const toolsChanged = this.world.showTools(state);
    const isAnimating = this.world.animate(seconds, state);
    if (worldChanged || viewChanged || toolsChanged || isAnimating) {
      this.world.surround(this.camera);
      this.renderer.render(this.scene, this.camera.lens);
    }
    if (isAnimating) {
      this.requestFrame();
    }
    this.ghostPixel.value = state.ghost && this.pixelAtTopOf(state.ghost.bounds);
    this.nameTags.value = this.world.builders.flatMap((builder) => this.nameTagOf(builder));
    this.session.state.value = state;
  }

  /** None if they are out of view, or are this player at another page with nothing in hand. */
  private nameTagOf({ id, player, point, motion }: Builder): NameTag[] {
    const { x, y, z } = new Vector3(...point).project(this.camera.lens);
    const isIdleSelf = player === this.session.holdings.peek().player && motion === null;
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1 || isIdleSelf
      ? []
      : [{ id, player, ...this.pixelAt(x, y) }];
  }

  private pixelAt(x: number, y: number): Pixel {
    return { x: ((1 + x) * this.canvas.clientWidth) / 2, y: ((1 - y) * this.canvas.clientHeight) / 2 };
  }

  private pixelAtTopOf({ low, high }: Bounds): Pixel {
    const corners = [low[0], high[0]].flatMap((x) => [low[2], high[2]].map((z) => new Vector3(x, high[1], z)));
    const seen = new Box3().setFromPoints(corners.map((corner) => corner.project(this.camera.lens)));
    return this.pixelAt((seen.min.x + seen.max.x) / 2, seen.max.y);
  }

  private surfaceHeightAt(x: number, z: number): number | null {
    const ground = this.session.client.groundHeightAt(x, z);
    const sea = this.session.game.value?.ground.seaLevel ?? null;
    return ground === null || sea === null ? (ground ?? sea) : Math.max(ground, sea);
  }

  private moveCamera(seconds: number): boolean {
    if (!this.hasViewpoint && this.world.game.value !== null && this.session.client.state().isLoaded) {
      this.hasViewpoint = true;
      this.camera.frame(this.world.bounds(), { margin: 0.62, glide: false });
    }
    const moved = this.camera.advance(seconds);
    if (!moved && !this.viewIsStale) {
      return false;
    }
    this.viewIsStale = false;
    this.session.client.setView(this.camera.worldToClip(), this.canvas.clientWidth, this.canvas.clientHeight);
    if (this.hasViewpoint) {
      rememberViewpoint(this.camera.viewpoint());
    }
    this.requestFrame();
    return true;
  }
}
