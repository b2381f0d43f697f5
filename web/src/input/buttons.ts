import type { Control, Vector } from "trowel";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { openDrawer, toggleDrawer } from "../ui/drawer.tsx";

/** Rightward, upward and forward. */
const flights: Partial<Record<Control, Vector>> = {
  fly_right: [1, 0, 0],
  fly_left: [-1, 0, 0],
  fly_up: [0, 1, 0],
  fly_down: [0, -1, 0],
  fly_forward: [0, 0, 1],
  fly_back: [0, 0, -1],
};

/** Takes each key and mouse button to the camera or the tools, as the core's key table says. */
export class Buttons {
  private readonly flying = new Map<string, Vector>();
  private hurried = false;

  constructor(
    private readonly session: Session,
    readonly stage: Stage,
  ) {}

  press(key: string, extend: boolean): void {
    const control = this.session.client.controlOf(key);
    const flight = control === null ? undefined : flights[control];
    const usesPiece = control === "fly_up" && this.stage.viewer.isOnFoot.value;
    // What shows while the history is open may not be what stands.
    if (openDrawer.value === "history" && (usesPiece || control?.startsWith("use"))) {
      return;
    }
    if (usesPiece) {
      this.session.attempt((client) => client.work("use"));
    } else if (flight !== undefined) {
      this.flying.set(key, flight);
      this.fly();
    } else if (control !== null) {
      this.start(control);
    }
    this.session.attempt((client) => client.keyDown(key, extend));
  }

  release(key: string): void {
    if (this.flying.delete(key)) {
      this.fly();
    }
    if (this.session.client.controlOf(key) === "jump") {
      this.stage.viewer.setJumping(false);
    } else if (this.session.client.controlOf(key) === "show_support") {
      this.stage.showSupport(false);
    }
    this.session.attempt((client) => client.release(key));
  }

  hurry(hurried: boolean): void {
    this.hurried = hurried;
    this.fly();
  }

  stopFlying(): void {
    this.flying.clear();
    this.stage.viewer.setJumping(false);
    this.fly();
  }

  stopNudging(): void {
    const nudges = Object.entries(this.session.keys.peek()).filter(([control]) => control.startsWith("nudge"));
    for (const key of nudges.flatMap(([, keys]) => keys).filter((each) => !each.startsWith("Mouse"))) {
      this.session.attempt((client) => client.release(key));
    }
  }

  toggleMeter(): void {
    this.stage.toggleMeter();
  }

  /** The controls that are the page's own, and not the tools'. */
  private start(control: Control): void {
    const { viewer } = this.stage;
    const actions: Partial<Record<Control, () => void>> = {
      focus: () => viewer.focus(),
      capture_cursor: () => this.toggleCapture(),
      blueprints: () => toggleDrawer("blueprints"),
      on_foot: () => viewer.setOnFoot(!viewer.isOnFoot.value),
      first_person: () => viewer.togglePerson(),
      jump: () => viewer.setJumping(true),
      show_colliders: () => this.stage.toggleColliders(),
      show_support: () => this.stage.showSupport(true),
      show_paths: () => {
        viewer.showsPaths.value = !viewer.showsPaths.value;
      },
    };
    actions[control]?.();
  }

  private fly(): void {
    this.stage.viewer.steer([...this.flying.values()], this.hurried);
  }

  private toggleCapture(): void {
    if (document.pointerLockElement === null) {
      // The browser refuses for a moment after Esc has freed the cursor, and the key can simply be pressed again.
      // Before Safari 18.4 there is no promise.
      Promise.resolve(this.stage.canvas.requestPointerLock()).catch(() => {});
    } else {
      document.exitPointerLock();
    }
  }
}
