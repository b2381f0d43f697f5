import { ArrowUp } from "lucide-preact";
import type { JSX } from "preact";
import type { Stage } from "../scene/stage.ts";

/** A compass that points to the player's claim, while they are away from it. */
export function WayHome({ stage }: { stage: Stage }): JSX.Element | null {
  const home = stage.home.value;
  return (
    home && (
      <p class="way-home panel">
        <ArrowUp style={{ rotate: `${home.degrees}deg` }} /> Your claim <small>{home.distance} away</small>
      </p>
    )
  );
}
