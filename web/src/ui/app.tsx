import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { Game, State } from "trowel";
import { undecided } from "../files/importing.ts";
import { fileIsOver } from "../input/drops.ts";
import { cursorIsCaptured, usesTouch } from "../input/pointer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { Blueprints } from "./blueprints.tsx";
import { BuildSettings, PaintSettings } from "./build-settings.tsx";
import { CutSlider } from "./cut-slider.tsx";
import { DoorPrompt } from "./door-prompt.tsx";
import { openDrawer } from "./drawer.tsx";
import { Failure } from "./failure.tsx";
import { Files } from "./files.tsx";
import { GhostLabel } from "./ghost-label.tsx";
import { Guests } from "./guests.tsx";
import { Handles } from "./handles.tsx";
import { Help } from "./help.tsx";
import { Hint } from "./hint.tsx";
import { Landing } from "./landing.tsx";
import { Menu } from "./menu.tsx";
import { NameTags } from "./name-tags.tsx";
import { Outage } from "./outage.tsx";
import { Palette, Variants } from "./palette.tsx";
import { Players } from "./players.tsx";
import { PropertiesPanel } from "./properties.tsx";
import { Removal } from "./removal.tsx";
import { Status } from "./status.tsx";
import { Thumbs } from "./thumbs.tsx";
import { Toasts } from "./toasts.tsx";
import { ToolOptions } from "./tool-options.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Tooltip } from "./tooltip.tsx";
import { TouchButtons } from "./touch-buttons.tsx";
import { Welcome } from "./welcome.tsx";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

/** Whether the pointer is down on the build, and moving something or drawing a rectangle. */
function isGesturing(state: State): boolean {
  return state.motion !== null || state.pulled !== null || state.rectangle !== null;
}

/** That has nothing to do with the ghost's place, and has a message of its own. */
function hasFailedToSave({ isLive, ghost }: State): boolean {
  return isLive && ghost?.refusal?.reason === "not-saved";
}

function cursorFor(state: State): string {
  if (!state.isSelecting || state.rectangle !== null) {
    return "crosshair";
  }
  if (isGesturing(state)) {
    return "grabbing";
  }
  return state.hovered !== 0 || state.handles.some(({ isActive }) => isActive) ? "grab" : "default";
}

/** All that lies over the canvas. */
export function App({ session, stage }: Omit<Props, "game">): JSX.Element {
  const state = session.state.value;
  const game = stage.game.value;
  const props = game && { session, stage, game };
  const ghostPixel = stage.ghostPixel.value;
  useSignalEffect(() => {
    document.body.style.cursor = cursorFor(session.state.value);
  });
  if (session.exclusion.value !== null) {
    return <Failure title="This page has left the room" cause={session.exclusion.value} />;
  }
  return (
    <>
      {state.rectangle !== null && <div class="rectangle" style={pixelsOf(state.rectangle)} />}
      <NameTags session={session} stage={stage} />
      <DoorPrompt session={session} stage={stage} />
      <Handles state={state} />
      {state.ghost !== null && ghostPixel !== null && !hasFailedToSave(state) && (
        <GhostLabel ghost={state.ghost} pixel={ghostPixel} noun={state.isOnGrid ? "piece" : "object"} />
      )}
      {cursorIsCaptured.value && <div class="crosshair" />}
      <div class={`layout ${isGesturing(state) ? "gesturing" : ""}`}>
        <div class="top">
          <Status session={session} game={game} />
          {props && <Menu {...props} />}
        </div>
        {usesTouch.value && stage.viewer.isOnFoot.value && <Thumbs viewer={stage.viewer} />}
        {props && <LeftSide {...props} />}
        {props && <RightSide {...props} />}
        {props && <Dock {...props} />}
        <Toasts>
          <Outage state={state} hindrance={session.hindrance.value} />
        </Toasts>
      </div>
      {fileIsOver.value && <div class="drop-target">Drop a Roblox file or an exported script</div>}
      {game !== null && <Help session={session} game={game} />}
      <Tooltip />
    </>
  );
}

function LeftSide(props: Props): JSX.Element {
  if (undecided.value !== null) {
    return <Landing {...props} arrival={undecided.value} />;
  }
  const Shown = { blueprints: Blueprints, files: Files, players: Players, guests: Guests, welcome: Welcome }[
    openDrawer.value ?? "welcome"
  ];
  return <Shown {...props} />;
}

function RightSide(props: Props): JSX.Element | null {
  const { tool, isSelecting, selectedCount } = props.session.state.value;
  if (tool === "build" || tool === "paint") {
    return tool === "build" ? <BuildSettings {...props} /> : <PaintSettings {...props} />;
  }
  return isSelecting && selectedCount > 0 ? <PropertiesPanel {...props} /> : null;
}

function Dock(props: Props): JSX.Element {
  const { session, game } = props;
  const { tool, isOnGrid, cut } = session.state.value;
  return (
    <div class="dock">
      <Hint {...props} />
      {cut !== null && <CutSlider {...props} cut={cut} />}
      {isOnGrid && usesTouch.value && <TouchButtons {...props} />}
      {isOnGrid ? (
        <Variants {...props} />
      ) : (
        <ToolOptions session={session} tool={tool} allowsParts={game.allowsParts} />
      )}
      {tool === "place" && <Palette {...props} />}
      {tool === "remove" && game.allowsDemolishing && <Removal {...props} />}
      <Toolbar session={session} game={game} tool={tool} />
    </div>
  );
}

function pixelsOf(lengths: object): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
