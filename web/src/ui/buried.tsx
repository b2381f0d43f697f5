import type { JSX } from "preact";
import type { State } from "trowel";
import { countOf } from "trowel/internal";

/** Stays for as long as some of the selection, or of the ghost, is under the ground. */
export function Buried({ state: { undergroundCount, ghost } }: { state: State }): JSX.Element | null {
  if (undergroundCount === 0) {
    return null;
  }
  const [verb, pronoun] = undergroundCount === 1 ? ["is", "it"] : ["are", "them"];
  return (
    <div class="toast panel warning">
      <div>
        <strong>
          {countOf(undergroundCount, "object")} {ghost === null ? verb : "would be"} buried
        </strong>
        <p>The ground hides {pronoun} unless selected.</p>
      </div>
    </div>
  );
}
