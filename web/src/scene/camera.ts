import CameraControls from "camera-controls";
import {
  Box3,
  Euler,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import type { Bounds, Vector } from "trowel";
import type { Viewpoint } from "./viewpoint.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const { ACTION } = CameraControls;
const fieldOfViewDegrees = 50;
const lowestAboveGround = 0.5;
const slowestFlight = 12;
const hurriedFlightFactor = 4;
const smallestFramedRadius = 6;
const smallestFramingPixels = 120;
const flattestFramingAngle = MathUtils.degToRad(70);
const wheelPauseMilliseconds = 300;
const worldEdge = 110_000;
const steepestLook = 0.02;

export interface CameraHost {
  /** The camera has somewhere to go, so `advance` must be called. */
  wake(): void;
  /** What shows at a pixel. */
  pointAt(x: number, y: number): Vector | null;
  /** Of the ground or the sea; null where there is neither. */
  surfaceHeightAt(x: number, z: number): number | null;
  /** Whether the tool leaves the dragging of a finger that comes down there to the camera. */
  sparesFingerAt(x: number, y: number): boolean;
}

interface Framing {
  margin: number;
  glide: boolean;
  within?: DOMRect | undefined;
}

/** Orbits, pans, zooms and flies, and stays above the ground. */
export class FreeCamera {
  readonly lens = new PerspectiveCamera(fieldOfViewDegrees);

  private readonly controls: CameraControls;
  /** Rightward, upward and forward, in distances to the target a second. */
  private readonly flight = new Vector3();
  private lastWheelTime = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly host: CameraHost,
  ) {
    // Added before the controls add theirs, so that the buttons have their jobs by the time those run.
    canvas.addEventListener("pointerdown", (event) => this.prepareFor(event));
    this.controls = new CameraControls(this.lens, canvas);
    Object.assign(this.controls, {
      dollyToCursor: true,
      minDistance: 1.5,
      maxDistance: 50_000,
      smoothTime: 0.2,
      draggingSmoothTime: 0.05,
      azimuthRotateSpeed: 0.6,
      polarRotateSpeed: 0.6,
    } satisfies Partial<CameraControls>);
    this.controls.setBoundary(new Box3().setFromCenterAndSize(new Vector3(), new Vector3().setScalar(2 * worldEdge)));
    this.controls.mouseButtons.middle = ACTION.TRUCK;
    this.controls.touches = { one: ACTION.NONE, two: ACTION.TOUCH_DOLLY_ROTATE, three: ACTION.TOUCH_TRUCK };
    this.controls.addEventListener("control", host.wake);
    this.controls.addEventListener("transitionstart", host.wake);
    canvas.addEventListener("wheel", (event) => this.prepareForWheel(event), { capture: true, passive: false });
    this.jumpTo({ eye: new Vector3(20, 15, 34), target: new Vector3() });
  }

  /** To the point that it orbits. */
  get distance(): number {
    return this.controls.distance;
  }

  viewpoint(): Viewpoint {
    return { eye: this.lens.position.clone(), target: this.controls.getTarget(new Vector3(), false) };
  }

  jumpTo({ eye, target }: Viewpoint): void {
    void this.controls.setLookAt(eye.x, eye.y, eye.z, target.x, target.y, target.z, false);
    this.host.wake();
  }

  /** A margin of 1 leaves room for the whole sphere round the bounds, `within` a part of the screen if one is given. */
  frame(bounds: Bounds | null, { margin, glide, within }: Framing): void {
    if (bounds !== null) {
      const sphere = new Box3(new Vector3(...bounds.low), new Vector3(...bounds.high)).getBoundingSphere(new Sphere());
      // Most of a build is near its base.
      sphere.center.y = MathUtils.lerp(bounds.low[1], bounds.high[1], 0.25);
      sphere.radius = Math.max(margin * sphere.radius, smallestFramedRadius);
      const polarAngle = Math.min(this.controls.polarAngle, flattestFramingAngle);
      void this.controls.rotatePolarTo(polarAngle, glide);
      void this.controls.fitToSphere(within ? this.sphereToFit(sphere, within, polarAngle) : sphere, glide);
      this.host.wake();
    }
  }

  /** Flies rightward, upward and forward, until told otherwise. */
  fly(direction: Vector3, hurried: boolean): void {
    this.flight.copy(direction).setLength(hurried ? hurriedFlightFactor : 1);
    this.host.wake();
  }

  /** Whether it listens to the pointer. */
  setEnabled(isEnabled: boolean): void {
    this.controls.enabled = isEnabled;
  }

  /** Where it stands, by radians. */
  turn(rightward: number, downward: number): void {
    const eye = this.controls.getPosition(new Vector3());
    const look = new Spherical().setFromVector3(this.controls.getTarget(new Vector3()).sub(eye));
    look.theta -= rightward;
    look.phi = MathUtils.clamp(look.phi + downward, steepestLook, Math.PI - steepestLook);
    this.jumpTo({ eye, target: new Vector3().setFromSpherical(look).add(eye) });
  }

  /** True if it moved, or is flying. */
  advance(seconds: number): boolean {
    const isFlying = this.flight.lengthSq() > 0;
    if (isFlying) {
      this.takeFlightStep(seconds);
    }
    this.keepAboveSurface();
    const moved = this.controls.update(seconds);
    // Depth is finest just behind the near plane, so that plane follows the scale of what is being looked at.
    this.lens.near = MathUtils.clamp(this.distance / 150, 0.05, 50);
    this.lens.fov = fieldOfViewDegrees;
    this.lens.far = Math.max(20_000, 20 * this.distance);
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
    return moved || isFlying;
  }

  /** A sphere that, when it fills the whole screen, puts this one in a part of it. */
  private sphereToFit({ center, radius }: Sphere, part: DOMRect, polarAngle: number): Sphere {
    const unitsAPixel = (2 * radius) / Math.max(Math.min(part.width, part.height), smallestFramingPixels);
    const aside = new Vector3(innerWidth - part.left - part.right, part.top + part.bottom - innerHeight, 0);
    aside
      .multiplyScalar(unitsAPixel / 2)
      .applyEuler(new Euler(polarAngle - Math.PI / 2, this.controls.azimuthAngle, 0, "YXZ"));
    return new Sphere(aside.add(center), (unitsAPixel * Math.min(innerWidth, innerHeight)) / 2);
  }

  private takeFlightStep(seconds: number): void {
    const { x: rightward, y: upward, z: forward } = this.flight;
    const step = new Vector3(rightward, 0, -forward).applyQuaternion(this.lens.quaternion);
    step.y += upward;
    step.multiplyScalar(Math.max(this.distance / 2, slowestFlight) * seconds);
    const { x, y, z } = this.controls.getTarget(new Vector3()).add(step);
    void this.controls.moveTo(x, y, z, true);
  }

  private keepAboveSurface(): void {
    const eye = this.controls.getPosition(new Vector3());
    const target = this.controls.getTarget(new Vector3());
    const depth = (this.host.surfaceHeightAt(eye.x, eye.z) ?? -Infinity) + lowestAboveGround - eye.y;
    if (depth > 1e-6) {
      // Rising instead of stopping lets an orbit carry on past the ground, and look up at the sky.
      void this.controls.moveTo(target.x, target.y + depth, target.z, true);
    }
  }

  private prepareFor(event: PointerEvent): void {
    const action = event.shiftKey ? ACTION.TRUCK : ACTION.ROTATE;
    this.controls.touches.one = this.host.sparesFingerAt(event.clientX, event.clientY)
      ? ACTION.TOUCH_ROTATE
      : ACTION.NONE;
    this.controls.mouseButtons.right = action;
    this.controls.mouseButtons.left = event.altKey ? action : ACTION.NONE;
    if (event.button !== 0 || event.altKey || event.pointerType === "touch") {
      this.pivotAtDepthOf(innerWidth / 2, innerHeight / 2);
    }
  }

  /** After a flight or a zoom the target may be anywhere along the line of sight, even under the ground. */
  private pivotAtDepthOf(x: number, y: number): void {
    const point = this.host.pointAt(x, y);
    if (point === null || !this.controls.enabled) {
      return;
    }
    const ahead = this.lens.getWorldDirection(new Vector3());
    const distance = new Vector3(...point).sub(this.lens.position).dot(ahead);
    const target = this.lens.position.clone().addScaledVector(ahead, distance);
    // Something much farther is the horizon, which nobody means to orbit.
    if (distance > this.controls.minDistance && distance < 3 * this.distance) {
      this.jumpTo({ eye: this.lens.position.clone(), target });
    }
  }

  private prepareForWheel(event: WheelEvent): void {
    // So a zoom slows down toward what is under the pointer, and does not pass through it.
    if (event.timeStamp - this.lastWheelTime > wheelPauseMilliseconds) {
      this.pivotAtDepthOf(event.clientX, event.clientY);
    }
    this.lastWheelTime = event.timeStamp;
    // A trackpad's pinch arrives as a wheel with Control held, for which the controls would change the lens.
    if (event.ctrlKey) {
      event.preventDefault();
      event.stopImmediatePropagation();
      const { clientX, clientY, deltaY, deltaMode } = event;
      event.target?.dispatchEvent(new WheelEvent("wheel", { clientX, clientY, deltaY: 4 * deltaY, deltaMode }));
    }
  }
}
