import type { JSX } from "preact";
import type { Ghost } from "trowel";
import type { Pixel } from "../importing.ts";
import { countOf } from "../notices.ts";
import { amountsIn } from "./words.ts";

/** Over the ghost: why it is refused, and what a run comes to. */
export function GhostLabel({ ghost, pixel }: { ghost: Ghost; pixel: Pixel }): JSX.Element | null {
  const { refusal, count, price } = ghost;
  if (refusal === null && count === 1) {
    return null;
  }
  return (
    <div class={`ghost-label ${refusal ? "refused" : ""}`} style={{ "--x": `${pixel.x}px`, "--y": `${pixel.y}px` }}>
      {refusal && <strong>{refusal.line}</strong>}
      {refusal?.detail && <span>{refusal.detail}</span>}
      {count > 1 && <span>{[countOf(count, "piece"), ...amountsIn(price)].join(" · ")}</span>}
    </div>
  );
}
