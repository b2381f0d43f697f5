import type { JSX } from "preact";
import type { Ghost } from "trowel";
import { clearing, keptWithin } from "../clearing.ts";
import { countOf } from "../notices.ts";
import type { Pixel } from "../pixel.ts";
import type { Session } from "../session.ts";
import { HealthBar } from "./health-bar.tsx";
import { amountsIn } from "./words.ts";

/** As overlays.css has them, for a label of three lines. */
const halfWidth = 105;
const height = 76;

function claimWarningOf({ endsClaim, stranded }: Ghost, noun: string): string {
  const loss = stranded > 0 ? `leaves ${countOf(stranded, noun)} outside` : "";
  if (endsClaim) {
    return loss === "" ? "This gives up the claim" : `This gives up the claim, and ${loss}`;
  }
  return loss && `This ${loss} the claim`;
}

/** What the tools "repair" and "upgrade" would do, and for what price. */
function offerOf(session: Session, { price, health }: Ghost): string {
  const { tool, pieceTool } = session.state.value;
  const cost = price.length > 0 ? ` for ${amountsIn(price).join(", ")}` : "";
  if (tool === "repair") {
    return health && health.value >= health.maximum ? "It needs no repair" : `Repair${cost}`;
  }
  const upgrade = session.game.value?.palette.find(({ name }) => name === pieceTool.upgrade);
  return upgrade === undefined ? "" : `${upgrade.label}${cost}`;
}

interface Props {
  session: Session;
  ghost: Ghost;
  pixel: Pixel;
}

/** Over the ghost, and clear of the panels: why it is refused, what it would give up, and what it comes to. */
export function GhostLabel({ session, ghost, pixel }: Props): JSX.Element | null {
  const { refusal, count, price, refund, health, collapsing = 0 } = ghost;
  const noun = session.state.value.isOnGrid || session.game.value?.allowsParts === false ? "piece" : "object";
  const collapse = collapsing > 0 ? `This brings down ${countOf(collapsing, "piece")}` : "";
  const warnings = refusal ? [] : [collapse, claimWarningOf(ghost, noun)].filter(Boolean);
  const offer = refusal === null || refusal.reason === "no-resource" ? offerOf(session, ghost) : "";
  if (refusal === null && count === 1 && warnings.length + refund.length === 0 && offer === "" && !health) {
    return null;
  }
  const explanation = refusal && session.client.explain(refusal);
  const { left, right, top, bottom } = clearing.value;
  const place = {
    left: `${keptWithin(pixel.x, left, right, halfWidth)}px`,
    top: `${Math.min(Math.max(pixel.y, top + height), bottom)}px`,
  };
  return (
    <div class={`ghost-label ${refusal ? "refused" : ""}`} style={place}>
      {explanation && <strong>{explanation.title}</strong>}
      {explanation?.advice && <span>{explanation.advice}</span>}
      {warnings.map((warning) => (
        <strong key={warning} class="warning">
          {warning}
        </strong>
      ))}
      {offer !== "" && <span>{offer}</span>}
      {health && <HealthBar {...health} />}
      {!refusal && refund.length > 0 && <span>Gives back {amountsIn(refund).join(", ")}</span>}
      {count > 1 && <span>{[countOf(count, noun), ...amountsIn(price)].join(" · ")}</span>}
    </div>
  );
}
