import { MathUtils, type PerspectiveCamera, Spherical, Vector2, Vector3 } from "three";
import type { Client, Vector } from "../index.ts";
import { pixelWithin } from "./pointer.ts";

// In character heights.
const eyeLevel = 0.88;
const margin = 0.09;
const nearPlane = 0.05;
const usualDistance = 4;
const shortestDistance = 1.2;
const longestDistance = 14;
/** Nearer than this, the character would fill the view. */
const nearestSeen = 0.6;

const usualPitch = 0.36;
const steepestPitch = 1.5;
/** So that the character stands below the middle of the view, and not in the way of the aim. */
const riseWithDistance = 0.16;
const radiansForEachDraggedPixel = 0.006;
const zoomForEachWheelPixel = 0.0015;
const backingOffSeconds = 0.18;

export interface FollowCameraOptions {
  /** Called when the camera needs another `update`: for a page that draws on demand. */
  onWake?(): void;
}

/**
 * Looks through the eyes of a client's character, or from behind it, and never from within a wall. Dragging with the
 * right button or a spare finger turns it, and the wheel or a pinch zooms it. It sets the camera's near plane, which
 * must be close enough not to cut into a wall.
 */
export class FollowCamera {
  /** Whether it has the camera. `update` takes that over, and setting this to false gives it back. */
  isActive = false;
  /** How far the camera is from the character's eyes, as of the last update. */
  distance = 0;

  private readonly listening = new AbortController();
  private yaw = 0;
  private pitch = usualPitch;
  private wantedDistance = usualDistance;
  private isFirstPerson = false;
  private height = 1;
  /** Of the wanted distance, as far as there is room for it. */
  private share = 1;
  private hasFirstFinger = false;
  private readonly pointers = new Map<number, Vector2>();

  constructor(
    private readonly client: Client,
    private readonly camera: PerspectiveCamera,
    private readonly element: HTMLElement,
    private readonly options: FollowCameraOptions = {},
  ) {
    const listener = { signal: this.listening.signal, passive: false };
    element.style.touchAction = "none";
    element.addEventListener("pointerdown", (event) => this.press(event), listener);
    element.addEventListener("pointermove", (event) => this.drag(event), listener);
    window.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId), listener);
    window.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId), listener);
    element.addEventListener("wheel", (event) => this.roll(event), listener);
  }

  /** Whether the camera is too near to draw the character, for the view's `isFirstPerson`. */
  get hidesCharacter(): boolean {
    return this.isActive && this.distance < nearestSeen * this.height;
  }

  /** To be called each frame. True if the camera has moved. Without a character it stays where it is. */
  update(seconds: number): boolean {
    const [feet, game] = [this.client.feet(), this.client.game()];
    if (feet === null || game === null) {
      return false;
    }
    if (!this.isActive) {
      this.start();
    }
    return this.follow(feet, game.characterHeight, seconds);
  }

  dispose(): void {
    this.listening.abort();
  }

  /** A direction in the world, from rightward and forward as the player sees them. */
  wayOf(rightward: number, forward: number): Vector {
    return new Vector3(rightward, 0, -forward).applyAxisAngle(new Vector3(0, 1, 0), this.yaw).toArray();
  }

  /** Switches between first and third person. */
  togglePerson(): void {
    this.isFirstPerson = !this.isFirstPerson;
    this.options.onWake?.();
  }

  /** Turns the camera by radians, as for a captured mouse or a gamepad. */
  turn(rightward: number, downward: number): void {
    this.yaw -= rightward;
    this.pitch = MathUtils.clamp(this.pitch + downward, -steepestPitch, steepestPitch);
    this.options.onWake?.();
  }

  /** Goes on looking the way that the camera does. */
  private start(): void {
    const ahead = this.camera.getWorldDirection(new Vector3());
    this.isActive = true;
    this.yaw = Math.atan2(-ahead.x, -ahead.z);
    this.pitch = this.isFirstPerson ? 0 : usualPitch;
  }

  private follow(feet: Vector, height: number, seconds: number): boolean {
    const before = this.camera.matrixWorld.clone();
    const eyes = new Vector3(feet[0], feet[1] + eyeLevel * height, feet[2]);
    const offset = new Vector3().setFromSpherical(new Spherical(1, Math.PI / 2 - this.pitch, this.yaw));
    offset.y += riseWithDistance;
    offset.multiplyScalar(this.isFirstPerson ? 0 : this.wantedDistance * height);
    this.makeRoom(this.client.roomForCamera(eyes.toArray(), offset.toArray(), margin * height), seconds);
    this.height = height;
    this.distance = offset.length() * this.share;
    this.camera.position.copy(eyes).addScaledVector(offset, this.share);
    this.camera.rotation.set(-this.pitch, this.yaw, 0, "YXZ");
    this.camera.near = nearPlane * height;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    return !this.camera.matrixWorld.equals(before);
  }

  /** It gets out of a wall's way at once, and backs off again gently. */
  private makeRoom(room: number, seconds: number): void {
    const eased = MathUtils.lerp(room, this.share, Math.exp(-seconds / backingOffSeconds));
    this.share = room - eased < 0.002 ? room : eased;
  }

  private roll(event: WheelEvent): void {
    if (this.isActive) {
      event.preventDefault();
      this.zoom(Math.exp(event.deltaY * zoomForEachWheelPixel));
    }
  }

  /** All the way in is first person. */
  private zoom(factor: number): void {
    if (!this.isActive || factor === 1) {
      return;
    }
    const distance = this.isFirstPerson ? shortestDistance * factor : this.wantedDistance * factor;
    this.isFirstPerson = distance < shortestDistance;
    this.wantedDistance = MathUtils.clamp(distance, shortestDistance, longestDistance);
    this.options.onWake?.();
  }

  private press(event: PointerEvent): void {
    this.pointers.set(event.pointerId, pixelOf(event));
    if (event.isPrimary && event.pointerType === "touch") {
      this.hasFirstFinger = !this.client.capturesTouchAt(...pixelWithin(this.element, event));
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

function pixelOf({ clientX, clientY }: PointerEvent): Vector2 {
  return new Vector2(clientX, clientY);
}

function pixelsBetween(first: Vector2, second: Vector2): number {
  return Math.max(first.distanceTo(second), 1);
}
