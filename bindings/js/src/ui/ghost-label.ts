import type { BoundedValue, Client, Ghost, State } from "../index.ts";
import { html } from "./dom.ts";
import { healthBarOf } from "./health-bar.ts";
import { amountsIn, countOf } from "./text.ts";

/** What is said of a ghost: why it is refused, what it would give up, and what it comes to. */
export interface GhostLines {
  title: string;
  advice: string;
  warnings: string[];
  offer: string;
  health: BoundedValue | null;
  totals: string[];
}

function claimWarningOf({ endsClaim, stranded }: Ghost, noun: string): string {
  const loss = stranded > 0 ? `leaves ${countOf(stranded, noun)} outside` : "";
  if (endsClaim) {
    return loss === "" ? "This gives up the claim" : `This gives up the claim, and ${loss}`;
  }
  return loss && `This ${loss} the claim`;
}

/** What the tools "repair" and "upgrade" would do, and for what price. */
function offerOf(client: Client, { tool, pieceTool }: State, { price, health }: Ghost): string {
  const cost = price.length > 0 ? ` for ${amountsIn(price).join(", ")}` : "";
  if (tool === "repair") {
    return health && health.value >= health.maximum ? "It needs no repair" : `Repair${cost}`;
  }
  const upgrade = client.game()?.palette.find(({ name }) => name === pieceTool.upgrade);
  return upgrade === undefined ? "" : `${upgrade.label}${cost}`;
}

/** Null if there is nothing to say. */
export function linesOfGhost(client: Client, state: State, ghost: Ghost): GhostLines | null {
  const { refusal, count, price, refund, health = null, collapsing = 0 } = ghost;
  const noun = state.isOnGrid || client.game()?.allowsParts === false ? "piece" : "object";
  const collapse = collapsing > 0 ? `This brings down ${countOf(collapsing, "piece")}` : "";
  const warnings = refusal ? [] : [collapse, claimWarningOf(ghost, noun)].filter(Boolean);
  const offer = refusal === null || refusal.reason === "no-resource" ? offerOf(client, state, ghost) : "";
  const totals = [
    !refusal && refund.length > 0 ? `Gives back ${amountsIn(refund).join(", ")}` : "",
    count > 1 ? [countOf(count, noun), ...amountsIn(price)].join(" · ") : "",
  ].filter(Boolean);
  if (refusal === null && warnings.length + totals.length === 0 && offer === "" && health === null) {
    return null;
  }
  return { ...(refusal ? client.explain(refusal) : { title: "", advice: "" }), warnings, offer, health, totals };
}

export function ghostLabelOf({ title, advice, warnings, offer, health, totals }: GhostLines): HTMLElement {
  return html(
    "div",
    { class: `ghost-label ${title && "refused"}` },
    title && html("strong", {}, title),
    advice && html("span", {}, advice),
    ...warnings.map((warning) => html("strong", { class: "warning" }, warning)),
    offer && html("span", {}, offer),
    health && healthBarOf(health),
    ...totals.map((total) => html("span", {}, total)),
  );
}
