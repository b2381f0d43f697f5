import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { NumberField } from "./controls/text-field.tsx";

const step = 0.1;
const leastRange = 10;

/** The height above which the build is hidden. */
export function CutSlider({ session, stage, cut }: { session: Session; stage: Stage; cut: number }): JSX.Element {
  // Fixed while it shows, or the knob would move under the pointer whenever somebody built higher.
  const bounds = useMemo(() => stage.world.bounds(), []);
  const lowest = Math.floor(Math.min(bounds?.low[1] ?? 0, cut));
  const highest = Math.ceil(Math.max(bounds?.high[1] ?? 0, lowest + leastRange, cut));
  const change = (height: number): void => session.act((client) => client.setCut(height));
  return (
    <section class="panel cut" aria-label="Height cut">
      <span class="caption">Cut at</span>
      <input
        type="range"
        aria-label="Cut height"
        min={lowest}
        max={highest}
        step={step}
        value={cut}
        onInput={(event) => change(event.currentTarget.valueAsNumber)}
      />
      <NumberField label="Cut height, typed" subject="Cut height" value={cut} isSigned onCommit={change} />
    </section>
  );
}
