import { type Camera, Matrix4, Vector3 } from "three";
import type { Client, Control, Refusal } from "../index.ts";
import { pixelWithin } from "./pointer.ts";

/** In the order of `MouseEvent.button`, each with its bit of `MouseEvent.buttons`. */
const mouseButtons = [
  { key: "MouseLeft", bit: 1 },
  { key: "MouseMiddle", bit: 4 },
  { key: "MouseRight", bit: 2 },
] as const;

const attendSeconds = 0.07;
const restSeconds = 0.15;

export interface BuildControlsOptions {
  /** If set, the keys that walk and jump set `way` and `jumps`, by the way that the camera looks. */
  walks?: boolean;
  /** Called when the client refuses what the player tried. A refusal by the room comes to the client's `onAnswer`. */
  onRefusal?(refusal: Refusal): void;
}

/**
 * Gives a client the camera, the pointer on an element, and the keys. It takes the left button, a single finger, the
 * tools' keys, Escape, Delete and Ctrl+Z, so leave a camera's controls the other buttons.
 */
export class BuildControls {
  /** The direction in which the character is to walk. Its length is the share of full speed. */
  readonly way = new Vector3();
  /** Whether the character is to jump. */
  jumps = false;
  /** Whether it takes the keys, which it does wherever the focus is, outside a field for text. */
  takesKeys = true;

  private readonly listening = new AbortController();
  private shownView = "";
  private readonly heldKeys = new Set<string>();
  private secondsUnattended = attendSeconds;
  private secondsAtRest = 0;

  constructor(
    private readonly client: Client,
    private readonly camera: Camera,
    private readonly element: HTMLElement,
    private readonly options: BuildControlsOptions = {},
  ) {
    const listener = { signal: this.listening.signal };
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      element.addEventListener(type, (event) => this.followPointer(event), listener);
    }
    element.addEventListener("mousedown", ({ detail }) => detail === 2 && client.markDoubleClick(), listener);
    element.addEventListener("pointerleave", () => client.losePointer(), listener);
    element.addEventListener("pointercancel", () => client.cancel(), listener);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), listener);
    window.addEventListener("keydown", (event) => this.pressKey(event), listener);
    window.addEventListener("keyup", (event) => this.releaseKey(event), listener);
    window.addEventListener("blur", () => this.forgetPresses(), listener);
  }

  /** To be called each frame, once the camera has moved and before the view's update. */
  update(seconds: number): void {
    if (this.options.walks) {
      this.steer();
    }
    this.client.advance(seconds, this.way.toArray(), this.jumps);
    this.showCamera();
    this.secondsUnattended += seconds;
    if (this.secondsUnattended >= attendSeconds) {
      this.secondsUnattended = 0;
      this.client.attend(this.client.feet() ?? this.camera.getWorldPosition(new Vector3()).toArray());
    }
    this.secondsAtRest += seconds;
    if (this.secondsAtRest >= restSeconds && !this.client.state().isJudged) {
      this.client.judgePreview();
    }
  }

  dispose(): void {
    this.listening.abort();
  }

  private steer(): void {
    const held = [...this.heldKeys].map((key) => this.client.controlOf(key));
    const share = (control: Control): number => Number(held.includes(control));
    const rightward = new Vector3().setFromMatrixColumn(this.camera.matrixWorld, 0).setY(0).normalize();
    const forward = new Vector3(rightward.z, 0, -rightward.x).multiplyScalar(share("fly_forward") - share("fly_back"));
    this.way.copy(forward).addScaledVector(rightward, share("fly_right") - share("fly_left"));
    this.jumps = held.includes("jump");
  }

  private forgetPresses(): void {
    this.heldKeys.clear();
    this.client.cancel();
  }

  private releaseKey({ code }: KeyboardEvent): void {
    this.heldKeys.delete(code);
    this.report(this.client.release(code));
  }

  private showCamera(): void {
    const { clientWidth, clientHeight } = this.element;
    this.camera.updateWorldMatrix(true, false);
    const worldToClip = new Matrix4().multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
    const view = `${worldToClip.elements} ${clientWidth} ${clientHeight}`;
    if (view !== this.shownView) {
      this.shownView = view;
      this.secondsAtRest = 0;
      this.client.setView(worldToClip.elements, clientWidth, clientHeight);
    }
  }

  // While one button is held, another's press or release arrives as a move, so every event is read the same way.
  private followPointer(event: PointerEvent): void {
    if (!event.isPrimary) {
      this.client.cancel();
      return;
    }
    const isTouch = event.pointerType === "touch";
    const button = mouseButtons[event.button];
    this.secondsAtRest = 0;
    this.client.movePointer(...pixelWithin(this.element, event), isTouch);
    if (button === undefined) {
      return;
    }
    const key = isTouch ? "Touch" : button.key;
    if ((event.buttons & button.bit) === 0) {
      this.report(this.client.release(key));
    } else {
      this.element.setPointerCapture(event.pointerId);
      this.report(this.client.press(key, event.shiftKey));
    }
  }

  private pressKey(event: KeyboardEvent): void {
    const { code } = event;
    const [target] = event.composedPath();
    const isTyping =
      target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
    if (isTyping || event.altKey || !this.takesKeys) {
      return;
    }
    // Space and the arrows would also scroll the page.
    if (/^(Space|Arrow|Page)/.test(code) && this.client.controlOf(code) !== null && this.element.matches(":hover")) {
      event.preventDefault();
    }
    if (event.repeat) {
      return;
    }
    if (event.ctrlKey || event.metaKey) {
      if (event.key.toLowerCase() === "z") {
        void (event.shiftKey ? this.client.redo() : this.client.undo()).then((refusal) => this.report(refusal));
      }
    } else if (code === "Escape") {
      this.client.backOut();
    } else if (code === "Delete" || code === "Backspace") {
      this.report(this.client.deleteOrCancel());
    } else {
      this.heldKeys.add(code);
      this.report(this.client.press(code, event.shiftKey));
    }
  }

  private report(refusal: Refusal | null): void {
    if (refusal !== null) {
      this.options.onRefusal?.(refusal);
    }
  }
}
