import type { BoundedValue } from "../index.ts";
import { html } from "./dom.ts";

export function healthBarOf({ value, maximum }: BoundedValue): HTMLElement {
  const range = { max: maximum, low: 0.3 * maximum, high: 0.6 * maximum, optimum: maximum, value };
  return html(
    "span",
    { class: "health-bar" },
    html("meter", { "aria-label": "Health", ...range }),
    `${value.toLocaleString("en")} / ${maximum.toLocaleString("en")}`,
  );
}
