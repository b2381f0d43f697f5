import type { JSX } from "preact";
import type { Handle, State } from "trowel";
import { axes } from "./controls/axes.ts";
import { textOfNumber } from "./controls/numbers.ts";

const head = "0,-7 17,0 0,7";

/** Draws the core's handles over the canvas. The pointer goes through them, and the core says which it holds. */
export function Handles({ state }: { state: State }): JSX.Element | null {
  const { handles, pulled, tool } = state;
  const tip = handles.find(({ isActive }) => isActive)?.path;
  const [x = 0, y = 0] = tip?.at(tool === "turn" ? tip.length / 2 : -1) ?? [];
  if (handles.length === 0) {
    return null;
  }
  return (
    <>
      <svg class="handles" aria-hidden="true">
        {handles.map((handle) => (
          <Drawn key={`${handle.axis} ${handle.sign}`} handle={handle} />
        ))}
      </svg>
      {pulled !== null && (
        <output class="pulled" style={{ left: `${x}px`, top: `${y}px` }}>
          {pulled > 0 ? "+" : ""}
          {textOfNumber(pulled)}
          {tool === "turn" ? "°" : ""}
        </output>
      )}
    </>
  );
}

function Drawn({ handle: { axis, sign, path, isFar, isActive } }: { handle: Handle }): JSX.Element {
  const name = axes[axis]?.name ?? "";
  const [[fromX, fromY] = [0, 0], [toX, toY] = [fromX, fromY]] = path;
  const degrees = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  const points = path.join(" ");
  return (
    <g
      class={`${name} ${isFar ? "far" : ""} ${isActive ? "active" : ""}`}
      data-handle={`${sign > 0 ? "+" : "-"}${name}`}
      data-path={points}
    >
      {path.length === 1 && <circle cx={fromX} cy={fromY} r={isActive ? 9 : 7} />}
      {path.length > 1 && <polyline class="halo" points={points} />}
      {path.length > 1 && <polyline points={points} />}
      {path.length === 2 && (
        <g transform={`translate(${toX} ${toY}) rotate(${degrees})`}>
          <polygon points={head} transform="translate(-8 0)" />
          <text transform={`translate(21 0) rotate(${-degrees})`}>{name}</text>
        </g>
      )}
    </g>
  );
}
