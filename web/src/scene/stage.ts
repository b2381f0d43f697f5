import { signal } from "@preact/signals";
import { Box3, Scene, Vector3, WebGLRenderer } from "three";
import type { Bounds } from "trowel";
import type { Pixel } from "../importing.ts";
import type { Session } from "../session.ts";
import { FreeCamera } from "./camera.ts";
import { recallViewpoint, rememberViewpoint } from "./viewpoint.ts";
import { WorldView } from "./world.ts";

const sharpestPixelRatio = 2;
const firstFrameSeconds = 1 / 60;
const longestFrameSeconds = 0.5;

/** Draws the session's world, and only when something that shows has changed. */
export class Stage {
  readonly camera: FreeCamera;
  readonly world: WorldView;
  /** Where the top of the ghost shows. */
  readonly ghostPixel = signal<Pixel | null>(null);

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
  }

  /** Brings the selection into view, or with none the whole build. */
  focus(): void {
    this.camera.frame(this.session.client.selectionBounds() ?? this.world.bounds(), { margin: 1.05, glide: true });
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
    this.session.state.value = state;
  }

  private pixelAtTopOf({ low, high }: Bounds): Pixel {
    const corners = [low[0], high[0]].flatMap((x) => [low[2], high[2]].map((z) => new Vector3(x, high[1], z)));
    const seen = new Box3().setFromPoints(corners.map((corner) => corner.project(this.camera.lens)));
    const [x, y] = [(seen.min.x + seen.max.x) / 2, seen.max.y];
    return { x: ((1 + x) * this.canvas.clientWidth) / 2, y: ((1 - y) * this.canvas.clientHeight) / 2 };
  }

  private surfaceHeightAt(x: number, z: number): number | null {
    const ground = this.session.client.groundHeightAt(x, z);
    const sea = this.session.game.value?.ground.seaLevel ?? null;
    return ground === null || sea === null ? (ground ?? sea) : Math.max(ground, sea);
  }

  private moveCamera(seconds: number): boolean {
    if (this.world.game.value !== null && !this.hasViewpoint) {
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
