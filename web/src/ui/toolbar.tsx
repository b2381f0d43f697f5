import {
  Blocks,
  CircleQuestionMark,
  Eraser,
  Focus,
  Hammer,
  LandPlot,
  Magnet,
  MousePointer2,
  Move,
  Trash,
  Upload,
  Users,
} from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Control, Game, Tool } from "trowel";
import { importFiles } from "../importing.ts";
import { keyFor } from "../input/bindings.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { guestsAreShown, ownAreas } from "./guests.tsx";
import { helpIsOpen } from "./help.tsx";

const increments = [0, 0.25, 0.5, 1, 2];

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

export function Toolbar(props: Props): JSX.Element {
  const { session, game } = props;
  const state = session.state.value;
  return (
    <nav class="panel row" aria-label="Tools">
      <div class="group tools">
        <ToolButton session={session} tool="select" label="Select" icon={<MousePointer2 />} />
        {game.allowsParts && (
          <ToolButton session={session} tool="build" control="build_parts" label="Parts" icon={<Hammer />} />
        )}
        {game.palette.length > 0 && (
          <>
            <ToolButton session={session} tool="place" control="build_pieces" label="Pieces" icon={<Blocks />} />
            <ToolButton session={session} tool="move" control="move_pieces" label="Move" icon={<Move />} />
            <ToolButton session={session} tool="remove" control="remove_pieces" label="Remove" icon={<Eraser />} />
          </>
        )}
      </div>
      {game.allowsParts && !state.isOnGrid && <Increments session={session} />}
      <Actions {...props} />
    </nav>
  );
}

interface ToolButtonProps {
  session: Session;
  tool: Tool;
  control?: Control;
  label: string;
  icon: JSX.Element;
}

function ToolButton({ session, tool, control, label, icon }: ToolButtonProps): JSX.Element {
  const key = control && keyFor(session, control);
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={session.state.value.tool === tool}
      onClick={() => session.act((client) => client.setTool(tool))}
    >
      {icon} <span>{label}</span> {key && <kbd>{key}</kbd>}
    </button>
  );
}

function Actions({ session, stage, game }: Props): JSX.Element {
  const { tool, selectedCount, pieceOptions } = session.state.value;
  const toggleAreas = (): void =>
    session.act((client) => client.changePieceOptions({ showAreas: !pieceOptions.showAreas }));
  const deleteSelection = (): void => session.attempt((client) => client.deleteSelection());
  const toggleGuests = (): void => {
    guestsAreShown.value = !guestsAreShown.value;
  };
  const openHelp = (): void => {
    helpIsOpen.value = true;
  };
  return (
    <div class="group quiet actions">
      {tool !== "select" && session.areas.value.length > 0 && (
        <button type="button" title="Show areas" aria-pressed={pieceOptions.showAreas} onClick={toggleAreas}>
          <LandPlot />
        </button>
      )}
      {ownAreas(session).length > 0 && (
        <button type="button" title="Guests" aria-pressed={guestsAreShown.value} onClick={toggleGuests}>
          <Users />
        </button>
      )}
      <button type="button" title="Bring into view" onClick={() => stage.focus()}>
        <Focus />
      </button>
      {tool === "select" && game.allowsDemolishing && (
        <button type="button" title="Delete the selection" disabled={selectedCount === 0} onClick={deleteSelection}>
          <Trash />
        </button>
      )}
      {game.allowsParts && <ImportButton session={session} stage={stage} />}
      <button type="button" title="Controls (?)" onClick={openHelp}>
        <CircleQuestionMark />
      </button>
    </div>
  );
}

/** Building and dragging each have their own; this shows the present tool's. */
function Increments({ session }: { session: Session }): JSX.Element {
  const { tool, settings } = session.state.value;
  const setting = tool === "build" ? "buildIncrement" : "dragIncrement";
  return (
    <div class="group quiet" title={tool === "build" ? "The step that the ghost snaps by" : "The step of a drag"}>
      <Magnet />
      {increments.map((increment) => (
        <button
          key={increment}
          type="button"
          aria-pressed={settings[setting] === increment}
          onClick={() => session.attempt((client) => client.changeSettings({ [setting]: increment }))}
        >
          {increment === 0 ? "Off" : increment}
        </button>
      ))}
    </div>
  );
}

function ImportButton({ session, stage }: Omit<Props, "game">): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  function importChosen(input: HTMLInputElement): void {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    input.value = "";
    void importFiles(files, { x: innerWidth / 2, y: innerHeight / 2 }, session, stage);
  }
  return (
    <>
      <button type="button" title="Import a Roblox file" onClick={() => chooser.current?.click()}>
        <Upload />
      </button>
      <input
        ref={chooser}
        type="file"
        accept=".rbxl,.rbxm"
        multiple
        hidden
        onChange={(event) => importChosen(event.currentTarget)}
      />
    </>
  );
}
