import type { JSX } from "preact";
import type { Ghost } from "trowel";
import { countOf } from "../notices.ts";
import type { Pixel } from "../pixel.ts";
import { amountsIn } from "./words.ts";

/** Over the ghost: why it is refused, what it would give up, and what a run or a paste comes to. */
export function GhostLabel({ ghost, pixel, noun }: { ghost: Ghost; pixel: Pixel; noun: string }): JSX.Element | null {
  const { refusal, count, price, endsClaim } = ghost;
  if (refusal === null && count === 1 && !endsClaim) {
    return null;
  }
  return (
    <div class={`ghost-label ${refusal ? "refused" : ""}`} style={{ "--x": `${pixel.x}px`, "--y": `${pixel.y}px` }}>
      {refusal && <strong>{refusal.line}</strong>}
      {refusal?.detail && <span>{refusal.detail}</span>}
      {endsClaim && !refusal && <strong class="warning">This gives up the claim</strong>}
      {count > 1 && <span>{[countOf(count, noun), ...amountsIn(price)].join(" · ")}</span>}
    </div>
  );
}
