import { signal } from "@preact/signals";
import type { WebGLInfo } from "three";

/** Means over the last half second. The counts include the shadows' passes. */
export interface FrameFigures {
  frameMilliseconds: number;
  scriptMilliseconds: number;
  calls: number;
  triangles: number;
}

const millisecondsForEachReading = 500;

/** Measures frames while it is on. They are then drawn one after another, or there would be no frame time. */
export class FrameMeter {
  readonly isOn = signal(false);
  /** Null until the first reading. */
  readonly figures = signal<FrameFigures | null>(null);

  private start: number | null = null;
  private frames = 0;
  private scriptMilliseconds = 0;

  constructor(private readonly info: WebGLInfo) {}

  toggle(): void {
    this.isOn.value = !this.isOn.value;
    this.figures.value = null;
    this.info.autoReset = !this.isOn.value;
    this.start = null;
  }

  /** To be called at the end of a frame, with the time at which its script began. */
  note(began: number): void {
    const now = performance.now();
    this.frames += 1;
    this.scriptMilliseconds += now - began;
    if (this.start !== null && now < this.start + millisecondsForEachReading) {
      return;
    }
    if (this.start !== null) {
      this.figures.value = {
        frameMilliseconds: (now - this.start) / this.frames,
        scriptMilliseconds: this.scriptMilliseconds / this.frames,
        calls: this.info.render.calls / this.frames,
        triangles: this.info.render.triangles / this.frames,
      };
    }
    this.info.reset();
    [this.start, this.frames, this.scriptMilliseconds] = [now, 0, 0];
  }
}
