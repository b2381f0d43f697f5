import { signal } from "@preact/signals";
import type { Client, Refusal } from "trowel";
import { openQuestion } from "../questions.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { openDrawer } from "../ui/drawer.tsx";
import { shapes } from "../ui/shapes.tsx";
import { toolsOf } from "../ui/toolbar.tsx";
import { backOut } from "./keys.ts";
import { cursorIsCaptured } from "./pointer.ts";
import { shortcuts } from "./shortcuts.ts";

/** Whether a gamepad was the last to aim. It aims from the middle of the view. */
export const usesGamepad = signal(false);

/** In the order of the standard mapping. */
const buttonNames = [
  "A",
  "B",
  "X",
  "Y",
  "LB",
  "RB",
  "LT",
  "RT",
  "View",
  "Menu",
  "LS",
  "RS",
  "Up",
  "Down",
  "Left",
  "Right",
] as const;
type Button = (typeof buttonNames)[number];

const deadZone = 0.18;
/** As pixels of a captured mouse, with the stick pushed all the way. */
const lookPixelsPerSecond = 1000;
const longestFrameSeconds = 0.25;

/** From 0 at the edge of the dead zone to 1. */
function stickOf(pad: Gamepad | undefined, first: number): [x: number, y: number] {
  const [x = 0, y = 0] = pad?.axes.slice(first) ?? [];
  const length = Math.hypot(x, y);
  const share = length > deadZone ? Math.min((length - deadZone) / (1 - deadZone), 1) / length : 0;
  return [x * share, y * share];
}

function stepped<Item>(list: readonly Item[], index: number, step: number): Item | undefined {
  return list.at(index < 0 ? Math.min(step, 0) : (index + step) % list.length);
}

/** Takes a gamepad's sticks and buttons to the camera and the tools. */
class GamepadInput {
  private held = new Set<Button>();
  private wasMoving = false;
  /** Where a captured mouse would have gone, by which the core tells a drag from a click. */
  private readonly pointer = { x: 0, y: 0 };

  constructor(
    private readonly session: Session,
    private readonly stage: Stage,
  ) {}

  /** With no gamepad, all is let go. */
  read(pad: Gamepad | undefined, seconds: number): void {
    const before = this.held;
    this.held = new Set(buttonNames.filter((_, index) => pad?.buttons[index]?.pressed));
    const [move, look] = [stickOf(pad, 0), stickOf(pad, 2)];
    if (this.held.size > 0 || [...move, ...look].some((share) => share !== 0)) {
      this.setAiming(true);
    }

    this.move(move[0], -move[1]);
    this.look(look[0], look[1], seconds);
    for (const button of buttonNames.filter((each) => this.held.has(each) !== before.has(each))) {
      this.held.has(button) ? this.press(button) : this.release(button);
    }
  }

  setAiming(isAiming: boolean): void {
    if (isAiming !== usesGamepad.peek()) {
      usesGamepad.value = isAiming;
      this.session.act((client) => client.setCursorCaptured(isAiming || cursorIsCaptured.peek()));
    }
  }

  private move(rightward: number, forward: number): void {
    const { viewer } = this.stage;
    const upward = viewer.isOnFoot.peek() ? 0 : Number(this.held.has("A")) - Number(this.held.has("RS"));
    const isMoving = rightward !== 0 || forward !== 0 || upward !== 0;
    // A stick at rest leaves the keys alone.
    if (isMoving || this.wasMoving) {
      viewer.pushStick(rightward, forward);
      viewer.steer(viewer.isOnFoot.peek() ? [] : [[rightward, upward, forward]], this.held.has("LS"));
    }
    this.wasMoving = isMoving;
  }

  private look(rightward: number, downward: number, seconds: number): void {
    // By the square of the push, so that a small one aims finely.
    const pixels = Math.hypot(rightward, downward) * lookPixelsPerSecond * seconds;
    if (pixels > 0) {
      this.stage.viewer.turn(rightward * pixels, downward * pixels);
      this.movePointer(rightward * pixels, downward * pixels);
    } else if (this.wasMoving) {
      this.movePointer(0, lookPixelsPerSecond * seconds);
    }
  }

  private movePointer(rightward: number, downward: number): void {
    this.pointer.x += rightward;
    this.pointer.y += downward;
    this.session.act((client) => client.movePointer(this.pointer.x, this.pointer.y));
  }

  private press(button: Button): void {
    const { session, stage } = this;
    const question = openQuestion.peek();
    if (question !== null || session.client.state().writing !== null) {
      if (button === "A" || button === "B") {
        question?.answer(button === "A");
        session.act((client) => client.finishWriting(null));
      }
      return;
    }
    const actions: Partial<Record<Button, () => void>> = {
      A: () => stage.viewer.setJumping(true),
      B: () => backOut(session),
      X: () => this.edit((client) => client.work("use")),
      Y: () => this.edit((client) => client.work("rotate")),
      LB: () => this.choose(-1),
      RB: () => this.choose(1),
      LT: () => this.edit((client) => client.removeAimed()),
      RT: () => this.edit((client) => client.press(clickKeyOf(client))),
      View: () => stage.viewer.togglePerson(),
      Up: () => stage.viewer.setOnFoot(!stage.viewer.isOnFoot.peek()),
      Down: () => shortcuts.undo.run(session),
      Left: () => this.changeTool(-1),
      Right: () => this.changeTool(1),
    };
    actions[button]?.();
  }

  private release(button: Button): void {
    if (button === "A") {
      this.stage.viewer.setJumping(false);
    } else if (button === "RT") {
      this.edit((client) => client.release(clickKeyOf(client)));
    }
  }

  /** What shows while the history is open may not be what stands. */
  private edit(action: (client: Client) => Refusal | null): void {
    if (openDrawer.peek() !== "history") {
      this.session.attempt(action);
    }
  }

  /** The next shape while building with parts, and otherwise the next piece of the palette. */
  private choose(step: number): void {
    const { tool, pieceTool } = this.session.client.state();
    const pieces = tool === "build" ? [] : this.stage.palette.listed;
    const piece = stepped(
      pieces,
      pieces.findIndex(({ name }) => name === pieceTool.piece && tool === "place"),
      step,
    );
    const present = shapes.findIndex(({ shape }) => shape === this.session.settings.peek().shape && tool === "build");
    this.session.attempt((client) => {
      if (piece !== undefined) {
        client.holdNew(piece.name, "");
        return null;
      }
      client.setTool("build");
      return client.changeSettings({ shape: stepped(shapes, present, step)?.shape ?? "block" });
    });
  }

  private changeTool(step: number): void {
    const game = this.session.game.peek();
    // Handles are pulled by a pointer that moves across the screen.
    const tools = (game === null ? [] : toolsOf(game)).filter(
      (tool) => !["translate", "turn", "resize"].includes(tool),
    );
    this.session.act((client) => client.setTool(stepped(tools, tools.indexOf(client.state().tool), step) ?? "select"));
  }
}

/** The grid tool goes by the key table, and the others by the left button. */
function clickKeyOf(client: Client): string {
  return (client.state().isOnGrid ? client.keys().place[0] : undefined) ?? "MouseLeft";
}

/** A gamepad has to be polled, which costs nothing until one is connected. */
export function listenToGamepads(session: Session, stage: Stage): void {
  const input = new GamepadInput(session, stage);
  let lastTime: number | null = null;

  function poll(time: number): void {
    const pads = navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    const latest = pads.toSorted((one, other) => other.timestamp - one.timestamp)[0];
    input.read(latest, Math.min(Math.max(time - (lastTime ?? time), 0) / 1000, longestFrameSeconds));
    lastTime = latest === undefined ? null : time;
    latest === undefined ? input.setAiming(false) : requestAnimationFrame(poll);
  }

  window.addEventListener("gamepadconnected", () => {
    if (lastTime === null) {
      lastTime = performance.now();
      requestAnimationFrame(poll);
    }
  });
  for (const type of ["pointermove", "pointerdown"]) {
    window.addEventListener(type, () => input.setAiming(false), { capture: true });
  }
}
