import type { JSX } from "preact";
import type { BoundedValue } from "trowel";

export function HealthBar({ value, maximum }: BoundedValue): JSX.Element {
  return (
    <span class="health-bar">
      <meter
        aria-label="Health"
        max={maximum}
        low={0.3 * maximum}
        high={0.6 * maximum}
        optimum={maximum}
        value={value}
      />
      {value.toLocaleString("en")} / {maximum.toLocaleString("en")}
    </span>
  );
}
