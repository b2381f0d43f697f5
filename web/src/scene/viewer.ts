import { signal } from "@preact/signals";
import { Box3, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import type { Bounds, Game, Vector } from "trowel";
import { FollowCamera } from "trowel/three";
import { clearing } from "../clearing.ts";
import { afterNextFrame } from "../next-frame.ts";
import type { Session } from "../session.ts";
import { FreeCamera } from "./camera.ts";
import { forgetViewpoint, recallViewpoint, rememberViewpoint, type Viewpoint } from "./viewpoint.ts";

const radiansForEachCapturedPixel = 0.0025;
const degreesInViewOnFoot = 62;
/** On leaving a character, the free camera orbits a point at least this many of its heights ahead. */
const heightsToTarget = 4;
/** How much is brought into view round the room's home, when nothing built is near. */
const homeReach = 40;
/** A larger world is first seen from near its home, where building can start while the rest arrives. */
const mostObjectsFramed = 30_000;

/** The player's point of view: a free camera, or one that follows their character while they walk it. */
export class Viewer {
  readonly isOnFoot = signal(false);
  readonly showsPaths = signal(false);
  readonly follower: FollowCamera;

  private readonly free: FreeCamera;
  /** Rightward, upward and forward: the sum of the keys that are held. */
  private keys = new Vector3();
  private stick = new Vector3();
  private isJumping = false;
  /** So that a tap between two frames is not lost. */
  private hasJumped = false;
  private isCaptured = false;
  private hasViewpoint = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly session: Session,
    private readonly boundsOfBuilds: () => Bounds | null,
  ) {
    const wake = (): void => session.onChange();
    const sparesFingerAt = (x: number, y: number): boolean => !session.client.capturesTouchAt(x, y);
    this.free = new FreeCamera(canvas, {
      wake,
      pointAt: (x, y) => session.client.pointAt(x, y),
      surfaceHeightAt: (x, z) => this.surfaceHeightAt(x, z),
      sparesFingerAt,
    });
    this.follower = new FollowCamera(session.client, this.free.lens, canvas, { onWake: wake });
    window.addEventListener("hashchange", () => this.goToRecalledViewpoint());
    this.goToRecalledViewpoint();
  }

  get lens(): PerspectiveCamera {
    return this.free.lens;
  }

  get distance(): number {
    return this.follower.isActive ? this.follower.distance : this.free.distance;
  }

  worldToClip(): number[] {
    return new Matrix4().multiplyMatrices(this.lens.projectionMatrix, this.lens.matrixWorldInverse).toArray();
  }

  /** Where the player is: at their character's feet, or else at the point that the camera orbits. */
  position(): Vector {
    return (this.isOnFoot.peek() ? this.session.client.feet() : null) ?? this.free.viewpoint().target.toArray();
  }

  /** Until the camera has been put somewhere, the room chooses what to send. */
  attend(): void {
    if (this.hasViewpoint) {
      this.session.client.attend(this.position(), this.showsPaths.peek());
    }
  }

  /** Brings the selection into view, or with none all that is built nearby, or with nothing nearby the room's home. */
  focus(): void {
    const bounds = this.session.client.selectionBounds() ?? this.boundsOfBuilds() ?? this.boundsOfHome();
    this.setOnFoot(false);
    // The side panel of something that has only just been selected is not laid out yet.
    void afterNextFrame().then(() => {
      const within = document.querySelector(".layout .fields") === null ? undefined : clearing.peek();
      this.free.frame(this.upToSurface(bounds), { margin: 1.05, glide: true, within });
    });
  }

  /** Backs the free camera off, if something of this size would not fit where it is looking. */
  makeRoomFor(bounds: Bounds | null): void {
    const size = new Vector3(...(bounds?.high ?? [0, 0, 0])).sub(new Vector3(...(bounds?.low ?? [0, 0, 0])));
    if (!this.isOnFoot.peek() && size.length() > this.distance) {
      const { target } = this.free.viewpoint();
      const { min, max } = new Box3().setFromCenterAndSize(target.clone().setY(target.y + size.y / 2), size);
      this.free.frame({ low: min.toArray(), high: max.toArray() }, { margin: 1.1, glide: true });
    }
  }

  /** Where a game leaves the player free, their character appears on what they are looking at. */
  setOnFoot(isOnFoot: boolean): void {
    const { client, game, state } = this.session;
    if (isOnFoot === this.isOnFoot.peek() || (isOnFoot && !state.peek().isLive)) {
      return;
    }
    if (game.peek()?.hasReach === false) {
      client.appear(isOnFoot ? this.pointInView() : null);
    }
    if (this.follower.isActive) {
      this.follower.isActive = false;
      this.free.jumpTo(this.viewpointOnFoot());
    }
    this.isOnFoot.value = isOnFoot;
    this.free.setEnabled(!isOnFoot && !this.isCaptured);
    this.steer([], false);
  }

  togglePerson(): void {
    this.follower.togglePerson();
    this.setOnFoot(true);
  }

  /** Flies or walks along the sum of the directions, each rightward, upward and forward, until told otherwise. */
  steer(directions: Vector[], hurried: boolean): void {
    this.keys = directions.reduce((sum, direction) => sum.add(new Vector3(...direction)), new Vector3());
    this.free.fly(this.isOnFoot.peek() ? new Vector3() : this.keys, hurried);
  }

  /** Each is from -1 to 1. */
  pushStick(rightward: number, forward: number): void {
    this.stick = new Vector3(rightward, 0, forward);
    this.session.onChange();
  }

  setJumping(isJumping: boolean): void {
    this.isJumping = isJumping;
    this.hasJumped ||= isJumping;
    this.session.onChange();
  }

  /** While the cursor is captured the mouse turns the camera, and does nothing else. */
  setCursorCaptured(isCaptured: boolean): void {
    this.isCaptured = isCaptured;
    this.free.setEnabled(!isCaptured && !this.isOnFoot.peek());
  }

  /** By pixels of the captured mouse's movement. */
  turn(rightward: number, downward: number): void {
    const camera = this.follower.isActive ? this.follower : this.free;
    camera.turn(rightward * radiansForEachCapturedPixel, downward * radiansForEachCapturedPixel);
  }

  /** Moves the character, and all else that moves. True if another frame is due. */
  walk(seconds: number): boolean {
    const { x: rightward, z: forward } = this.keys.clone().add(this.stick);
    const { isActive } = this.follower;
    const jumps = isActive && (this.isJumping || this.hasJumped);
    this.hasJumped = false;
    return this.session.client.advance(seconds, isActive ? this.follower.wayOf(rightward, forward) : [0, 0, 0], jumps);
  }

  /** True if the lens moved. `game` is null until it can be shown. */
  advance(seconds: number, game: Game | null): boolean {
    const isBeginning = !this.hasViewpoint && game !== null && this.canBegin();
    if (isBeginning) {
      this.begin(game);
    }
    const feet = this.isOnFoot.peek() ? this.session.client.feet() : null;
    if (feet !== null && game !== null) {
      return this.follow(game, seconds);
    }
    const hasMoved = !this.follower.isActive && (this.free.advance(seconds) || isBeginning);
    if (hasMoved && this.hasViewpoint) {
      rememberViewpoint(this.free.viewpoint());
    }
    return hasMoved;
  }

  private canBegin(): boolean {
    return this.session.client.state().isLoaded || this.isVast();
  }

  private isVast(): boolean {
    const { partCount, pieceCount } = this.session.client.state();
    return partCount + pieceCount > mostObjectsFramed;
  }

  private boundsOfHome(): Bounds {
    const { min, max } = new Box3().expandByPoint(new Vector3(...this.session.client.home())).expandByScalar(homeReach);
    return { low: min.toArray(), high: max.toArray() };
  }

  private begin(game: Game): void {
    this.hasViewpoint = true;
    this.free.frame(this.isVast() ? this.boundsOfHome() : this.boundsOfBuilds(), { margin: 0.62, glide: false });
    this.free.advance(0);
    this.isOnFoot.value = game.hasReach;
    this.free.setEnabled(!game.hasReach);
  }

  /** A game with a reach keeps the character's place. In any other, a reload comes back to the same view. */
  private follow(game: Game, seconds: number): boolean {
    if (!this.follower.isActive) {
      forgetViewpoint();
    }
    this.lens.fov = degreesInViewOnFoot;
    const hasMoved = this.follower.update(seconds);
    if (hasMoved && !game.hasReach) {
      rememberViewpoint(this.viewpointOnFoot());
    }
    return hasMoved;
  }

  /** For the free camera to go on from. */
  private viewpointOnFoot(): Viewpoint {
    const eye = this.lens.position.clone();
    const depth = Math.max(this.follower.distance, heightsToTarget * (this.session.game.peek()?.characterHeight ?? 1));
    return { eye, target: eye.clone().addScaledVector(this.lens.getWorldDirection(new Vector3()), depth) };
  }

  private goToRecalledViewpoint(): void {
    const viewpoint = recallViewpoint();
    if (viewpoint !== null) {
      this.setOnFoot(false);
      this.free.jumpTo(viewpoint);
      this.hasViewpoint = true;
    }
  }

  private pointInView(): Vector {
    const { target } = this.free.viewpoint();
    const point = this.session.client.pointAt(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    // Something much farther is the horizon.
    return point !== null && target.distanceTo(new Vector3(...point)) < 3 * this.distance ? point : target.toArray();
  }

  /** The camera stays above the ground, so it can frame what is buried only together with the surface over it. */
  private upToSurface({ low, high }: Bounds): Bounds {
    const surface = this.surfaceHeightAt(high[0], high[2]) ?? high[1];
    return { low, high: [high[0], Math.max(high[1], surface), high[2]] };
  }

  private surfaceHeightAt(x: number, z: number): number | null {
    const ground = this.session.client.groundHeightAt(x, z);
    const sea = this.session.game.value?.ground.seaLevel ?? null;
    return ground === null || sea === null ? (ground ?? sea) : Math.max(ground, sea);
  }
}
