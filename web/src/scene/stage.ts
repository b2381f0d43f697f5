import { Scene, WebGLRenderer } from "three";
import type { State } from "trowel";
import type { Session } from "../session.ts";
import { FreeCamera } from "./camera.ts";
import { GhostView } from "./ghost.ts";
import { Outdoors } from "./outdoors.ts";
import { PartMaterials } from "./part-materials.ts";
import { PartsView } from "./parts.ts";
import { recallViewpoint, rememberViewpoint } from "./viewpoint.ts";

const sharpestPixelRatio = 2;
const firstFrameSeconds = 1 / 60;
const longestFrameSeconds = 0.5;

/** Draws the session's world, and only when something that shows has changed. */
export class Stage {
  readonly camera: FreeCamera;

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly outdoors = new Outdoors(this.scene);
  private readonly parts: PartsView;
  private readonly ghost: GhostView;
  private frameIsDue = false;
  /** Null unless frames are following one another. */
  private lastFrameTime: number | null = null;
  private viewIsStale = true;
  private hasViewpoint = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly session: Session,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;

    const materials = new PartMaterials(session.core.materialNames());
    this.parts = new PartsView(this.scene, materials);
    this.ghost = new GhostView(this.scene, materials);
    this.camera = new FreeCamera(canvas, {
      wake: () => this.requestFrame(),
      pointAt: (x, y) => session.client.pointAt(x, y),
    });

    session.onChange = () => this.requestFrame();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.resize());
    window.addEventListener("hashchange", () => this.goToRecalledViewpoint());
    this.goToRecalledViewpoint();
  }

  /** Brings the selection into view, or with none the whole build. */
  focus(): void {
    this.camera.frame(this.session.client.selectionBounds() ?? this.parts.bounds(), { margin: 1.05, glide: true });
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
    const { client } = this.session;
    const batches = client.takeBatches();
    this.parts.replace(batches);
    const viewChanged = this.moveCamera(seconds, client.state());

    const state = client.state();
    const changes = [this.parts.shiftSelection(state.dragOffset), this.ghost.show(state.ghost)];
    if (viewChanged || batches.length > 0 || changes.includes(true)) {
      this.outdoors.surround(this.camera, state.groundHeight);
      this.renderer.render(this.scene, this.camera.lens);
    }
    this.session.state.value = state;
  }

  private moveCamera(seconds: number, state: State): boolean {
    if (state.live && !this.hasViewpoint) {
      this.hasViewpoint = true;
      this.camera.frame(this.parts.bounds(), { margin: 0.62, glide: false });
    }
    const moved = this.camera.advance(seconds, state.groundHeight);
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
