import { type PerspectiveCamera, Vector2, Vector3 } from "three";
import type { Vector } from "trowel";
import { clearing } from "../clearing.ts";

const marginPixels = 48;
const easingSeconds = 0.08;

/** Slides the picture aside when the side panel comes up over what has just been tapped. */
export class Uncovering {
  private point: Vector3 | null = null;
  /** These are in pixels, by which the picture is moved left and up. */
  private readonly wanted = new Vector2();
  private readonly shift = new Vector2();

  constructor(
    private readonly lens: PerspectiveCamera,
    private readonly wake: () => void,
  ) {
    clearing.subscribe(() => this.fit());
  }

  keepClear(point: Vector | null): void {
    this.point = point && new Vector3(...point);
  }

  /** True if the picture moved. */
  advance(seconds: number): boolean {
    if (this.shift.equals(this.wanted)) {
      return false;
    }
    this.shift.lerp(this.wanted, 1 - Math.exp(-seconds / easingSeconds));
    if (this.shift.distanceTo(this.wanted) < 0.5) {
      this.shift.copy(this.wanted);
    }
    this.lens.setViewOffset(innerWidth, innerHeight, this.shift.x, this.shift.y, innerWidth, innerHeight);
    return true;
  }

  private fit(): void {
    const panel = document.querySelector(".inspector")?.getBoundingClientRect();
    this.wanted.set(0, 0);
    if (panel !== undefined && this.point !== null) {
      const seen = this.point.clone().project(this.lens);
      const { x, y } = new Vector2(((1 + seen.x) * innerWidth) / 2, ((1 - seen.y) * innerHeight) / 2).add(this.shift);
      const over = new Vector2(x - panel.left, y - panel.top).addScalar(marginPixels);
      if (over.x > 0 && over.y > 0 && x < innerWidth && y < panel.bottom + marginPixels) {
        // It is a sheet across the screen, or else a column at its right.
        this.wanted.copy(panel.left < marginPixels ? over.setX(0) : over.setY(0));
      }
    }
    this.wake();
  }
}
