import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { State } from "trowel";
import { fileIsOver } from "../input/drops.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { BuildPanel } from "./build-panel.tsx";
import { Failure } from "./failure.tsx";
import { Help } from "./help.tsx";
import { Hint } from "./hint.tsx";
import { Status } from "./status.tsx";
import { Toasts } from "./toasts.tsx";
import { Toolbar } from "./toolbar.tsx";

function cursorFor(state: State): string {
  if (state.dragOffset !== null) {
    return "grabbing";
  }
  if (state.tool === "build") {
    return "crosshair";
  }
  return state.hovering ? "grab" : "default";
}

/** All that lies over the canvas. */
export function App({ session, stage }: { session: Session; stage: Stage }): JSX.Element {
  const state = session.state.value;
  useSignalEffect(() => {
    document.body.style.cursor = cursorFor(session.state.value);
  });
  if (state.farewell !== "") {
    return <Failure title="The room has closed this page's connection" cause={state.farewell} />;
  }
  return (
    <>
      {state.rectangle !== null && <div class="rectangle" style={pixelsOf(state.rectangle)} />}
      <Status state={state} />
      <Toasts />
      <div class="dock">
        <Hint state={state} />
        {state.tool === "build" && <BuildPanel session={session} />}
        <Toolbar session={session} stage={stage} />
      </div>
      {fileIsOver.value && <div class="drop-target">Drop a Roblox place or model to add it here</div>}
      <Help />
    </>
  );
}

function pixelsOf(lengths: object): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
