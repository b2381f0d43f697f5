import type { JSX } from "preact";
import type { FrameMeter } from "../scene/frame-meter.ts";

function whole(number: number): string {
  return Math.round(number).toLocaleString("en");
}

export function FrameReadout({ meter }: { meter: FrameMeter }): JSX.Element | null {
  const figures = meter.figures.value;
  if (!meter.isOn.value) {
    return null;
  }
  const rows = [
    ["Frame", figures && `${figures.frameMilliseconds.toFixed(1)} ms`],
    ["Script", figures && `${figures.scriptMilliseconds.toFixed(1)} ms`],
    ["Draw calls", figures && whole(figures.calls)],
    ["Triangles", figures && whole(figures.triangles)],
  ];
  return (
    <dl class="frame-readout panel">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value ?? "…"}</dd>
        </div>
      ))}
    </dl>
  );
}
