import { MathUtils, type PerspectiveCamera, Spherical, Vector3 } from "three";
import type { Client, Vector } from "trowel";
import type { Pixel } from "../pixel.ts";
import type { CameraHost } from "./camera.ts";
import type { Viewpoint } from "./viewpoint.ts";

// In character heights.
const eyeLevel = 0.88;
const margin = 0.09;
const nearPlane = 0.05;
const usualDistance = 4;
const shortestDistance = 1.2;
const longestDistance = 14;
/** Nearer than this, the character would fill the view. */
const nearestSeen = 0.6;

const fieldOfViewDegrees = 62;
const usualPitch = 0.36;
const steepestPitch = 1.5;
/** So that the character stands below the middle of the view, and not in the way of the aim. */
const riseWithDistance = 0.16;
const radiansForEachDraggedPixel = 0.006;
const zoomForEachWheelPixel = 0.0015;
const backingOffSeconds = 0.18;

export type FollowerHost = Pick<CameraHost, "wake" | "sparesFingerAt">;

/** Looks through a character's eyes, or from behind it, and never from within a wall. */
export class Follower {
  isActive = false;
  /** From the character's eyes, as of the last frame. */
  distance = 0;

  private yaw = 0;
  private pitch = usualPitch;
  private wantedDistance = usualDistance;
  private isFirstPerson = false;
  private height = 1;
  /** Of the wanted distance, as far as there is room for it. */
  private share = 1;
  private hasFirstFinger = false;
  private readonly pointers = new Map<number, Pixel>();

  constructor(
    readonly lens: PerspectiveCamera,
    canvas: HTMLCanvasElement,
    private readonly host: FollowerHost,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    window.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    window.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => this.zoom(Math.exp(event.deltaY * zoomForEachWheelPixel)), {
      passive: true,
    });
  }

  get hidesCharacter(): boolean {
    return this.isActive && this.distance < nearestSeen * this.height;
  }

  /** Takes over the lens, and goes on looking the way that it does. */
  start(): void {
    const ahead = this.lens.getWorldDirection(new Vector3());
    this.isActive = true;
    this.yaw = Math.atan2(-ahead.x, -ahead.z);
    this.pitch = this.isFirstPerson ? 0 : usualPitch;
  }

  /** For a free camera to go on from. */
  viewpoint(): Viewpoint {
    const eye = this.lens.position.clone();
    const depth = Math.max(this.distance, usualDistance * this.height);
    return { eye, target: eye.clone().addScaledVector(this.lens.getWorldDirection(new Vector3()), depth) };
  }

  /** In the world, from rightward and forward as the player sees them. */
  wayOf(rightward: number, forward: number): Vector {
    return new Vector3(rightward, 0, -forward).applyAxisAngle(new Vector3(0, 1, 0), this.yaw).toArray();
  }

  togglePerson(): void {
    this.isFirstPerson = !this.isFirstPerson;
    this.host.wake();
  }

  turn(rightward: number, downward: number): void {
    this.yaw -= rightward;
    this.pitch = MathUtils.clamp(this.pitch + downward, -steepestPitch, steepestPitch);
    this.host.wake();
  }

  /** True if the lens moved. */
  follow(client: Client, feet: Vector, height: number, seconds: number): boolean {
    const before = this.lens.matrixWorld.clone();
    const eyes = new Vector3(feet[0], feet[1] + eyeLevel * height, feet[2]);
    const offset = new Vector3().setFromSpherical(new Spherical(1, Math.PI / 2 - this.pitch, this.yaw));
    offset.y += riseWithDistance;
    offset.multiplyScalar(this.isFirstPerson ? 0 : this.wantedDistance * height);
    this.makeRoom(client.roomForCamera(eyes.toArray(), offset.toArray(), margin * height), seconds);
    this.height = height;
    this.distance = offset.length() * this.share;
    this.lens.position.copy(eyes).addScaledVector(offset, this.share);
    this.lens.rotation.set(-this.pitch, this.yaw, 0, "YXZ");
    Object.assign(this.lens, { fov: fieldOfViewDegrees, near: nearPlane * height });
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
    return !this.lens.matrixWorld.equals(before);
  }

  /** It gets out of a wall's way at once, and backs off again gently. */
  private makeRoom(room: number, seconds: number): void {
    const eased = MathUtils.lerp(room, this.share, Math.exp(-seconds / backingOffSeconds));
    this.share = room - eased < 0.002 ? room : eased;
  }

  /** All the way in is first person. */
  private zoom(factor: number): void {
    if (!this.isActive || factor === 1) {
      return;
    }
    const distance = this.isFirstPerson ? shortestDistance * factor : this.wantedDistance * factor;
    this.isFirstPerson = distance < shortestDistance;
    this.wantedDistance = MathUtils.clamp(distance, shortestDistance, longestDistance);
    this.host.wake();
  }

  private press(event: PointerEvent): void {
    this.pointers.set(event.pointerId, pixelOf(event));
    if (event.isPrimary && event.pointerType === "touch") {
      this.hasFirstFinger = this.host.sparesFingerAt(event.clientX, event.clientY);
    }
  }

  private drag(event: PointerEvent): void {
    const last = this.pointers.get(event.pointerId);
    if (last === undefined || !this.isActive || document.pointerLockElement !== null) {
      return;
    }
    const pixel = pixelOf(event);
    const other = [...this.pointers.values()].find((each) => each !== last);
    this.pointers.set(event.pointerId, pixel);
    if (other !== undefined) {
      this.zoom(pixelsBetween(last, other) / pixelsBetween(pixel, other));
    }
    if (other !== undefined || this.isForLooking(event)) {
      const rate = radiansForEachDraggedPixel / this.pointers.size;
      this.turn((pixel.x - last.x) * rate, (pixel.y - last.y) * rate);
    }
  }

  /** A finger that is not the first is beside one on the stick. */
  private isForLooking({ pointerType, isPrimary, buttons, altKey }: PointerEvent): boolean {
    return pointerType === "touch" ? !isPrimary || this.hasFirstFinger : buttons > 1 || altKey;
  }
}

function pixelOf({ clientX, clientY }: PointerEvent): Pixel {
  return { x: clientX, y: clientY };
}

function pixelsBetween(first: Pixel, second: Pixel): number {
  return Math.max(Math.hypot(first.x - second.x, first.y - second.y), 1);
}
