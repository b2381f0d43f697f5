import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { Game, State } from "trowel";
import { fileIsOver } from "../input/drops.ts";
import { cursorIsCaptured, usesTouch } from "../input/pointer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { BuildPanel } from "./build-panel.tsx";
import { Failure } from "./failure.tsx";
import { GhostLabel } from "./ghost-label.tsx";
import { Guests } from "./guests.tsx";
import { Help } from "./help.tsx";
import { Hint } from "./hint.tsx";
import { Palette, Variants } from "./palette.tsx";
import { Removal } from "./removal.tsx";
import { Status } from "./status.tsx";
import { Toasts } from "./toasts.tsx";
import { Toolbar } from "./toolbar.tsx";
import { TouchButtons } from "./touch-buttons.tsx";

function cursorFor(state: State): string {
  if (state.dragOffset !== null) {
    return "grabbing";
  }
  if (state.tool !== "select") {
    return "crosshair";
  }
  return state.hovered !== 0 ? "grab" : "default";
}

/** All that lies over the canvas. */
export function App({ session, stage }: { session: Session; stage: Stage }): JSX.Element {
  const state = session.state.value;
  const game = stage.world.game.value;
  const ghostPixel = stage.ghostPixel.value;
  useSignalEffect(() => {
    document.body.style.cursor = cursorFor(session.state.value);
  });
  if (state.farewell !== "") {
    return <Failure title="The room has closed this page's connection" cause={state.farewell} />;
  }
  return (
    <>
      {state.rectangle !== null && <div class="rectangle" style={pixelsOf(state.rectangle)} />}
      {state.ghost !== null && ghostPixel !== null && <GhostLabel ghost={state.ghost} pixel={ghostPixel} />}
      {cursorIsCaptured.value && <div class="crosshair" />}
      <Status session={session} game={game} />
      <Guests session={session} />
      <Toasts />
      {game !== null && <Dock session={session} stage={stage} game={game} />}
      {fileIsOver.value && <div class="drop-target">Drop a Roblox place or model to add it here</div>}
      {game !== null && <Help session={session} game={game} />}
    </>
  );
}

function Dock(props: { session: Session; stage: Stage; game: Game }): JSX.Element {
  const { tool, isOnGrid } = props.session.state.value;
  return (
    <div class="dock">
      <Hint {...props} />
      {isOnGrid && usesTouch.value && <TouchButtons {...props} />}
      {isOnGrid && <Variants {...props} />}
      {tool === "build" && <BuildPanel {...props} />}
      {tool === "place" && <Palette {...props} />}
      {tool === "remove" && props.game.allowsDemolishing && <Removal {...props} />}
      <Toolbar {...props} />
    </div>
  );
}

function pixelsOf(lengths: object): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
