import { signal } from "@preact/signals";
import { Scene, WebGLRenderer } from "three";
import type { Control, Game } from "trowel";
import { WorldView } from "trowel/three";
import { Handles, Hud, Palette } from "trowel/ui";
import { reportFault, reportingFaults } from "../faults.ts";
import { keyFor } from "../input/bindings.ts";
import { announce, dismiss, type Notice } from "../notices.ts";
import { recentPieces } from "../preferences.ts";
import type { Session } from "../session.ts";
import { type Bearing, bearingOfHome } from "./bearing.ts";
import { FrameMeter } from "./frame-meter.ts";
import { Uncovering } from "./uncovering.ts";
import { Viewer } from "./viewer.ts";

const sharpestPixelRatio = 2;
const firstFrameSeconds = 1 / 60;
const longestFrameSeconds = 0.5;
const attendMilliseconds = 70;

const lostGraphics: Notice = {
  tone: "bad",
  title: "The browser has stopped drawing the world",
  lines: ["What was saved is safe. If the picture does not come back, reload the page."],
  stays: true,
};

/** Draws the session's world, and only when something that shows has changed. */
export class Stage {
  readonly viewer: Viewer;
  readonly world: WorldView;
  readonly uncovering: Uncovering;
  readonly meter: FrameMeter;
  readonly handles = new Handles();
  readonly hud: Hud;
  readonly palette: Palette;
  /** Null until it can be shown. */
  readonly game = signal<Game | null>(null);
  /** The way to the player's nearest claim, while they are outside it. */
  readonly home = signal<Bearing | null>(null);

  /** Whether the pieces are coloured by their support. */
  readonly showsSupport = signal(false);

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private frameIsDue = false;
  /** Null unless frames are following one another. */
  private lastFrameTime: number | null = null;
  private viewIsStale = true;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly session: Session,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.meter = new FrameMeter(this.renderer.info);

    this.world = new WorldView(session.client, this.scene, {
      gameFolder: "game/",
      lazyModels: true,
      levelOfDetail: true,
      transcoderWorker: (script) => `transcoder-worker.js#${script}`,
      onError: (path, error) => announce({ tone: "bad", title: `Could not load ${path}`, lines: [String(error)] }),
      onWake: () => this.requestFrame(),
    });
    this.viewer = new Viewer(canvas, session, () => this.world.bounds());
    this.uncovering = new Uncovering(this.viewer.lens, () => this.requestFrame());
    this.hud = new Hud(session.client, this.world, this.viewer.lens, {
      keyFor: (control) => this.keyFor(control),
      work: (control) => session.attempt((client) => client.work(control)),
    });
    this.palette = new Palette(session.client, this.world, {
      onChange: () => this.requestFrame(),
      onError: (error) => reportFault("The palette could not be shown", error),
      recent: recentPieces,
      tooltipAttribute: "data-tip",
    });

    session.onChange = () => this.requestFrame();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("webglcontextlost", () => announce(lostGraphics));
    canvas.addEventListener("webglcontextrestored", () => {
      dismiss(lostGraphics);
      this.resize();
    });
    this.viewer.attend();
    setInterval(() => this.viewer.attend(), attendMilliseconds);
  }

  toggleColliders(): void {
    this.world.showsColliders = !this.world.showsColliders;
    this.requestFrame();
  }

  toggleMeter(): void {
    this.meter.toggle();
    this.requestFrame();
  }

  /** Shows another time of day on this page alone. Null goes back to the world's. */
  previewHour(hour: number | null): void {
    this.world.previewedHour = hour;
    this.requestFrame();
  }

  showSupport(shows: boolean): void {
    this.showsSupport.value = shows;
    this.world.showsSupport = shows;
    this.requestFrame();
  }

  /** On foot, the key that would fly upward uses what is at hand. */
  private keyFor(control: Control): string {
    return (
      (control === "use" && this.viewer.isOnFoot.peek() && keyFor(this.session, "fly_up")) ||
      keyFor(this.session, control)
    );
  }

  private resize(): void {
    const width = Math.max(this.canvas.clientWidth, 1);
    const height = Math.max(this.canvas.clientHeight, 1);
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, sharpestPixelRatio));
    this.viewer.lens.aspect = width / height;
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
    const began = performance.now();
    this.show(Math.min(seconds, longestFrameSeconds));
    if (this.meter.isOn.peek()) {
      this.meter.note(began);
      this.requestFrame();
    }
    this.lastFrameTime = this.frameIsDue ? time : null;
  }

  private show(seconds: number): void {
    this.session.takeNews();
    reportingFaults("The world could not be drawn", () => this.draw(seconds));
    this.tellOverlay();
  }

  private draw(seconds: number): void {
    const isMoving = this.viewer.walk(seconds);
    const viewChanged = this.moveCamera(seconds);
    const { lens: camera, distance, follower } = this.viewer;
    if (isMoving) {
      this.requestFrame();
    }
    const worldChanged = this.world.update(seconds, { camera, distance, isFirstPerson: follower.hidesCharacter });
    if (worldChanged || viewChanged || this.meter.isOn.peek()) {
      this.renderer.render(this.scene, camera);
    }
  }

  private tellOverlay(): void {
    const state = this.session.client.state();
    const { present } = this.world.roster;
    if (`${present}` !== `${this.session.present.peek()}`) {
      this.session.present.value = present;
    }
    this.game.value = this.world.game;
    this.home.value = bearingOfHome(this.session, this.viewer);
    this.session.state.value = state;
  }

  private moveCamera(seconds: number): boolean {
    const hasSlid = this.uncovering.advance(seconds);
    if (!this.viewer.advance(seconds, this.world.game) && !hasSlid && !this.viewIsStale) {
      return false;
    }
    this.viewIsStale = false;
    this.session.client.setView(this.viewer.worldToClip(), this.canvas.clientWidth, this.canvas.clientHeight);
    this.requestFrame();
    return true;
  }
}
