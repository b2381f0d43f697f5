import type { JSX } from "preact";
import type { Guides } from "trowel";
import { axes } from "./controls/axes.ts";
import { textOfNumber } from "./controls/numbers.ts";

/** Draws the core's guides over the canvas: picked faces and points, the pivot, a spot light's cone, and a measurement. */
export function GuideMarks({ guides }: { guides: Guides }): JSX.Element {
  const { point, pivot, from, to, span, cone, pickedFace, pointedFace } = guides;
  const [x, y] = from && to ? [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2] : (to ?? from ?? [innerWidth / 2, 100]);
  return (
    <>
      <svg class="guides" aria-hidden="true">
        {cone.length > 0 && <polyline class="cone" points={cone.join(" ")} />}
        <polygon class="pointed" points={pointedFace.join(" ")} />
        <polygon points={pickedFace.join(" ")} />
        {from && to && ["halo", ""].map((name) => <polyline key={name} class={name} points={`${from} ${to}`} />)}
        {Object.entries({ from, to, point }).map(
          ([name, at]) => at && <circle key={name} cx={at[0]} cy={at[1]} r={4.5} />,
        )}
        {pivot && <path class="pivot" d={`M${pivot[0]} ${pivot[1] - 8}l8 8-8 8-8-8z`} />}
      </svg>
      {span !== null && (
        <output class="measured" aria-label="Distance" style={{ left: `${x}px`, top: `${y}px` }}>
          <b>{textOfNumber(Math.hypot(...span))}</b>
          {axes.map(({ axis, name }) => (
            <small key={name} class={name}>
              {name} {textOfNumber(Math.abs(span[axis]))}
            </small>
          ))}
        </output>
      )}
    </>
  );
}
