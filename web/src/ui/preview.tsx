import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Drawing } from "trowel";
import { prefersReducedMotion } from "../media.ts";
import { recall, remember } from "../preferences.ts";
import { PartPreviewScene } from "../scene/part-preview-scene.ts";
import type { Stage } from "../scene/stage.ts";
import { speeds, type Turntable, turntableFrom, zoomed } from "../scene/turntable.ts";
import { useShowcase } from "./use-showcase.ts";

const pixelsAWheelLine = 33;

const firstSpeed = prefersReducedMotion.value ? 0 : speeds.usual;
const turntable = signal(turntableFrom({ speed: firstSpeed, ...recall("preview") }));

function change(changes: Partial<Turntable>): void {
  turntable.value = { ...turntable.value, ...changes };
  remember("preview", turntable.value);
}

function zoom(event: WheelEvent): void {
  // Or the panel would scroll too.
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsAWheelLine);
  change({ fieldOfView: zoomed(turntable.value.fieldOfView, pixels) });
}

/** The part that is being built, turning. The drawing is centred on the origin. */
export function Preview({ stage, drawing }: { stage: Stage; drawing: Drawing }): JSX.Element {
  const { speed, isIsometric } = turntable.value;
  const previewScene = useMemo(() => new PartPreviewScene(), []);
  const update = (): void => {
    previewScene.drawing = drawing;
    previewScene.turntable = turntable.value;
  };
  const holder = useShowcase(stage.world, previewScene, update, [drawing, turntable.value]);
  return (
    <div class="preview">
      <div ref={holder} class="showcase" role="img" aria-label="Preview of the part" onWheel={zoom} />
      <div class="preview-options">
        <label class="sample-option spin-speed">
          Spin speed
          <input
            type="range"
            min={speeds.least}
            max={speeds.most}
            step={0.1}
            value={speed}
            disabled={isIsometric}
            onInput={(event) => change({ speed: event.currentTarget.valueAsNumber })}
          />
        </label>
        <span aria-hidden="true">{speed.toFixed(1)}</span>
        <label class="sample-option">
          <input
            type="checkbox"
            checked={isIsometric}
            onChange={(event) => change({ isIsometric: event.currentTarget.checked })}
          />
          Isometric
        </label>
      </div>
    </div>
  );
}
