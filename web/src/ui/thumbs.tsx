import { useSignal } from "@preact/signals";
import { ChevronsUp } from "lucide-preact";
import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect } from "preact/hooks";
import type { Viewer } from "../scene/viewer.ts";

/** Of the stick's radius: a thumb this far out is at full speed. */
const fullThrow = 0.7;

function Stick({ viewer }: { viewer: Viewer }): JSX.Element {
  const knob = useSignal({ x: 0, y: 0 });

  function push(x: number, y: number): void {
    const length = Math.max(Math.hypot(x, y), 1);
    knob.value = { x: x / length, y: y / length };
    viewer.pushStick(x / length, -y / length);
  }

  function follow({ currentTarget, pointerId, type, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    if (type === "pointerdown") {
      currentTarget.setPointerCapture(pointerId);
    }
    if (currentTarget.hasPointerCapture(pointerId)) {
      const { x, y, width } = currentTarget.getBoundingClientRect();
      const radius = width / 2;
      push((clientX - x - radius) / (radius * fullThrow), (clientY - y - radius) / (radius * fullThrow));
    }
  }

  return (
    <div
      class="stick"
      role="application"
      aria-label="Walk"
      style={{ "--x": knob.value.x, "--y": knob.value.y }}
      onPointerDown={follow}
      onPointerMove={follow}
      onLostPointerCapture={() => push(0, 0)}
    />
  );
}

/** Walking and jumping, for a screen that has no keys. */
export function Thumbs({ viewer }: { viewer: Viewer }): JSX.Element {
  useEffect(() => () => viewer.pushStick(0, 0), [viewer]);
  return (
    <div class="thumbs">
      <Stick viewer={viewer} />
      <button
        type="button"
        aria-label="Jump"
        onPointerDown={() => viewer.setJumping(true)}
        onPointerLeave={() => viewer.setJumping(false)}
        onPointerUp={() => viewer.setJumping(false)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <ChevronsUp />
      </button>
    </div>
  );
}
