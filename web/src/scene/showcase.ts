import type { WorldView } from "trowel/three";
import { isSoftware } from "./software.ts";
import { Studio } from "./studio.ts";

/** What a showcase shows. */
export interface PreviewScene {
  /** Without a graphics card, how long to leave the page in peace after each frame. */
  readonly restMilliseconds: number;
  /** Draws the frame that comes `seconds` after the last. True if it wants another. */
  draw(studio: Studio, seconds: number): boolean;
}

const sharpestPixelRatio = 2;

/** A browser allows a page few WebGL contexts, and each has to compile its shaders, so they are used again. */
const idleStudios: Studio[] = [];

/** Fills an element with a moving picture, which is drawn only while it is on screen. */
export class Showcase {
  private readonly studio: Studio;
  private readonly resizes = new ResizeObserver(() => this.wake());
  private readonly sightings = new IntersectionObserver((entries) => {
    this.isOnScreen = entries.at(-1)?.isIntersecting ?? false;
    this.wake();
  });
  private readonly restMilliseconds: number;
  private isOnScreen = false;
  private frame = 0;
  private rest = 0;
  /** Null unless frames are following one another. */
  private lastFrameTime: number | null = null;

  constructor(
    world: WorldView,
    private readonly holder: HTMLElement,
    private readonly previewScene: PreviewScene,
  ) {
    const idle = idleStudios.findIndex((studio) => studio.world === world);
    this.studio = (idle < 0 ? undefined : idleStudios.splice(idle, 1)[0]) ?? new Studio(world);
    this.restMilliseconds = isSoftware(this.studio.renderer) ? previewScene.restMilliseconds : 0;
    this.studio.reset();
    this.canvas.addEventListener("webglcontextrestored", this.wake);
    holder.append(this.canvas);
    this.resizes.observe(holder);
    this.sightings.observe(holder);
  }

  /** Asks for a frame, because the scene has changed. */
  readonly wake = (): void => {
    clearTimeout(this.rest);
    this.frame ||= requestAnimationFrame((time) => this.runFrame(time));
  };

  close(): void {
    clearTimeout(this.rest);
    cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
    this.sightings.disconnect();
    this.canvas.removeEventListener("webglcontextrestored", this.wake);
    this.canvas.remove();
    idleStudios.push(this.studio);
  }

  private get canvas(): HTMLCanvasElement {
    return this.studio.renderer.domElement;
  }

  private runFrame(time: number): void {
    const seconds = (time - (this.lastFrameTime ?? time)) / 1000;
    this.frame = 0;
    this.lastFrameTime = null;
    if (this.isOnScreen && this.fitCanvas() && this.previewScene.draw(this.studio, seconds)) {
      this.lastFrameTime = time;
      this.rest = window.setTimeout(this.wake, this.restMilliseconds);
    }
  }

  /** False if there is no room to draw in. */
  private fitCanvas(): boolean {
    const ratio = Math.min(devicePixelRatio, sharpestPixelRatio);
    const width = Math.round(this.holder.clientWidth * ratio);
    const height = Math.round(this.holder.clientHeight * ratio);
    if (width !== this.canvas.width || height !== this.canvas.height) {
      this.studio.renderer.setSize(width, height, false);
    }
    return width > 0 && height > 0;
  }
}
