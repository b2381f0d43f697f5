import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Game, State } from "trowel";
import { clearing } from "../clearing.ts";
import { undecided } from "../files/importing.ts";
import { keyboardAim } from "../input/aim.ts";
import { fileIsOver } from "../input/drops.ts";
import { usesGamepad } from "../input/gamepad.ts";
import { cursorIsCaptured, isGesturing, usesTouch } from "../input/pointer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { Blueprints } from "./blueprints.tsx";
import { Boundary } from "./boundary.tsx";
import { BuildSettings, PaintSettings } from "./build-settings.tsx";
import { Buried } from "./buried.tsx";
import { Clearing } from "./clearing.tsx";
import { CutSlider } from "./cut-slider.tsx";
import { openDrawer } from "./drawer.tsx";
import { Explorer } from "./explorer/explorer.tsx";
import { Failure } from "./failure.tsx";
import { Files } from "./files.tsx";
import { FrameReadout } from "./frame-readout.tsx";
import { Guests } from "./guests.tsx";
import { Help } from "./help.tsx";
import { Hint } from "./hint.tsx";
import { History } from "./history/history.tsx";
import { Landing } from "./landing.tsx";
import { Menu, MoreMenu } from "./menu.tsx";
import { Mounted } from "./mounted.tsx";
import { Outage } from "./outage.tsx";
import { Players } from "./players.tsx";
import { PropertiesPanel } from "./properties.tsx";
import { QuestionDialog } from "./question.tsx";
import { Removal } from "./removal.tsx";
import { SignDialog } from "./sign-dialog.tsx";
import { Status } from "./status.tsx";
import { Thumbs } from "./thumbs.tsx";
import { TimeOfDay } from "./time-of-day.tsx";
import { Toasts } from "./toasts.tsx";
import { ToolOptions } from "./tool-options.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Tooltip } from "./tooltip.tsx";
import { TouchButtons } from "./touch-buttons.tsx";
import { Verbs } from "./verbs.tsx";
import { WayHome } from "./way-home.tsx";
import { Welcome } from "./welcome.tsx";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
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
  useSignalEffect(() => {
    document.body.style.cursor = cursorFor(session.state.value);
  });
  if (session.exclusion.value !== null) {
    return <Failure title="This page has left the room" cause={session.exclusion.value} />;
  }
  return (
    <>
      <Boundary name="The labels">
        <Overlays session={session} stage={stage} />
      </Boundary>
      <div class="layout">
        <Clearing />
        <div class="top">
          <div class="readouts">
            <Status session={session} game={game} balances={stage.hud.balances} />
            <WayHome stage={stage} />
            <FrameReadout meter={stage.meter} />
          </div>
          {props && <Menu {...props} />}
        </div>
        {usesTouch.value && stage.viewer.isOnFoot.value && <Thumbs viewer={stage.viewer} />}
        <Boundary key={`drawer ${openDrawer.value}`} name="That panel">
          {props && <LeftSide {...props} />}
        </Boundary>
        <Boundary key={`side ${state.isSelecting}`} name="The side panel">
          {props && <RightSide {...props} />}
        </Boundary>
        {props && <Dock {...props} />}
        <Toasts>
          <Outage state={state} hindrance={session.hindrance.value} />
          <Buried state={state} />
        </Toasts>
      </div>
      {fileIsOver.value && <div class="drop-target">Drop a Roblox file or an exported script</div>}
      {game !== null && <Help session={session} game={game} />}
      <QuestionDialog />
      {state.writing !== null && <SignDialog session={session} text={state.writing} />}
      <Tooltip />
    </>
  );
}

/** What is fixed to places in the picture. */
function Overlays({ session, stage }: Omit<Props, "game">): JSX.Element {
  const state = session.state.value;
  const { hud, handles } = stage;
  hud.usesTouch = usesTouch.value;
  hud.showsPrompts = openDrawer.value !== "history";
  hud.showsGhostLabel = !hasFailedToSave(state);
  hud.within = clearing.value;
  const crosshair =
    cursorIsCaptured.value || usesGamepad.value ? { x: innerWidth / 2, y: innerHeight / 2 } : keyboardAim.value;
  return (
    <>
      <Mounted element={handles.element} update={() => handles.update(state)} />
      <Mounted element={hud.element} update={() => hud.update(state)} />
      {crosshair !== null && <div class="crosshair" style={pixelsOf({ left: crosshair.x, top: crosshair.y })} />}
    </>
  );
}

const drawers = {
  blueprints: Blueprints,
  files: Files,
  players: Players,
  guests: Guests,
  history: History,
  explorer: Explorer,
  sky: TimeOfDay,
  more: MoreMenu,
};

function LeftSide(props: Props): JSX.Element {
  if (undecided.value !== null) {
    return <Landing {...props} arrival={undecided.value} />;
  }
  const Shown = openDrawer.value === null ? Welcome : drawers[openDrawer.value];
  return <Shown {...props} />;
}

function RightSide(props: Props): JSX.Element | null {
  const state = props.session.state.value;
  const { tool, isSelecting, selectedCount } = state;
  // Letting go over a panel cancels a drag, so none comes up in the middle of one.
  const hasProperties = useRef(false);
  hasProperties.current = isSelecting && selectedCount > 0 && (hasProperties.current || !isGesturing(state));
  if (tool === "build" || tool === "paint") {
    return tool === "build" ? <BuildSettings {...props} /> : <PaintSettings {...props} />;
  }
  return hasProperties.current ? <PropertiesPanel {...props} /> : null;
}

function Dock(props: Props): JSX.Element {
  const { session, stage, game } = props;
  const { tool, isOnGrid, cut } = session.state.value;
  const update = (): void => stage.palette.update(session.state.peek());
  return (
    <div class="dock">
      <Hint {...props} />
      {tool === "select" && openDrawer.value !== "history" && <Verbs {...props} />}
      {cut !== null && <CutSlider {...props} cut={cut} />}
      {(isOnGrid || tool === "build" || tool === "paste") && usesTouch.value && <TouchButtons {...props} />}
      {isOnGrid ? (
        <Mounted element={stage.palette.variants} update={update} />
      ) : (
        <ToolOptions session={session} tool={tool} allowsParts={game.allowsParts} />
      )}
      {tool === "place" && (
        <Boundary name="The palette">
          <Mounted element={stage.palette.element} update={update} />
        </Boundary>
      )}
      {tool === "remove" && game.allowsDemolishing && <Removal {...props} />}
      <Toolbar session={session} game={game} tool={tool} />
    </div>
  );
}

function pixelsOf(lengths: object): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
