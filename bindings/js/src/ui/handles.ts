import type { Guides, Handle, Rectangle, State } from "../index.ts";
import { type Child, html, placed, setChildren, svg } from "./dom.ts";
import { textOfNumber } from "./text.ts";

/** Each is also the class that gives its axis a colour. */
const axisNames = ["X", "Y", "Z"] as const;
const arrowHead = "0,-7 17,0 0,7";

/**
 * Draws what the editor puts on the screen: the handles, the selection rectangle, and the guides of the tools that pick
 * points and faces. The pointer goes through it, and the client says which handle that holds.
 */
export class Handles {
  /** Put it over the canvas, in a parent that the canvas fills. */
  readonly element = html("div", { class: "trowel-ui overlay" });
  private shown = "";

  /** To be called each frame, with the client's `state()`. */
  update(state: State): void {
    const { rectangle, handles, pulled, guides } = state;
    const shown = JSON.stringify([rectangle, handles, pulled, guides]);
    if (shown !== this.shown) {
      this.shown = shown;
      setChildren(this.element, [
        rectangle && rectangleOf(rectangle),
        handles.length > 0 && svg("svg", { class: "handles", "aria-hidden": true }, ...handles.map(drawingOf)),
        amountPulled(state),
        ...(guides === null ? [] : [marksOf(guides), measurementOf(guides)]),
      ]);
    }
  }
}

function rectangleOf({ left, top, width, height }: Rectangle): HTMLElement {
  const element = html("div", { class: "rectangle" });
  Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
  return placed(element, [left, top]);
}

function drawingOf({ axis, sign, path, isFar, isActive }: Handle): SVGElement {
  const name = axisNames[axis];
  const [[fromX, fromY] = [0, 0], [toX, toY] = [fromX, fromY]] = path;
  const degrees = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  const points = path.join(" ");
  return svg(
    "g",
    {
      class: `${name} ${isFar ? "far" : ""} ${isActive ? "active" : ""}`,
      "data-handle": `${sign > 0 ? "+" : "-"}${name}`,
      "data-path": points,
    },
    ...(path.length === 1 ? [svg("circle", { cx: fromX, cy: fromY, r: isActive ? 9 : 7 })] : outlinedLine(points)),
    path.length === 2 &&
      svg(
        "g",
        { transform: `translate(${toX} ${toY}) rotate(${degrees})` },
        svg("polygon", { points: arrowHead, transform: "translate(-8 0)" }),
        svg("text", { transform: `translate(21 0) rotate(${-degrees})` }, name),
      ),
  );
}

function outlinedLine(points: string): SVGElement[] {
  return [svg("polyline", { class: "halo", points }), svg("polyline", { points })];
}

function amountPulled({ handles, pulled, tool }: State): Child {
  const path = handles.find(({ isActive }) => isActive)?.path;
  if (pulled === null || path === undefined) {
    return null;
  }
  const text = `${pulled > 0 ? "+" : ""}${textOfNumber(pulled)}${tool === "turn" ? "°" : ""}`;
  return placed(html("output", { class: "pulled" }, text), path.at(tool === "turn" ? path.length / 2 : -1) ?? [0, 0]);
}

function marksOf({ point, pivot, from, to, cone, pickedFace, pointedFace }: Guides): SVGElement {
  return svg(
    "svg",
    { class: "guides", "aria-hidden": true },
    cone.length > 0 && svg("polyline", { class: "cone", points: cone.join(" ") }),
    svg("polygon", { class: "pointed", points: pointedFace.join(" ") }),
    svg("polygon", { points: pickedFace.join(" ") }),
    ...(from && to ? outlinedLine(`${from} ${to}`) : []),
    ...[from, to, point].map((at) => at && svg("circle", { cx: at[0], cy: at[1], r: 4.5 })),
    pivot && svg("path", { class: "pivot", d: `M${pivot[0]} ${pivot[1] - 8}l8 8-8 8-8-8z` }),
  );
}

function measurementOf({ from, to, span }: Guides): Child {
  if (span === null) {
    return null;
  }
  const output = html(
    "output",
    { class: "measured", "aria-label": "Distance" },
    html("b", {}, textOfNumber(Math.hypot(...span))),
    ...span.map((length, axis) =>
      html("small", { class: axisNames[axis] }, `${axisNames[axis]} ${textOfNumber(Math.abs(length))}`),
    ),
  );
  return placed(
    output,
    from && to ? [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2] : (to ?? from ?? [innerWidth / 2, 100]),
  );
}
