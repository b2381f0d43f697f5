import { CircleQuestionMark, Focus, Hammer, Magnet, MousePointer2, Trash, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Tool } from "trowel";
import { importFiles } from "../importing.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { helpIsOpen } from "./help.tsx";

const increments = [0, 0.25, 0.5, 1, 2];

interface Props {
  session: Session;
  stage: Stage;
}

export function Toolbar({ session, stage }: Props): JSX.Element {
  const state = session.state.value;
  const choosing = (tool: Tool) => ({
    "aria-pressed": state.tool === tool,
    onClick: () => session.act((client) => client.setTool(tool)),
  });
  const deleteSelection = (): void => session.attempt((client) => client.deleteSelection());
  const openHelp = (): void => {
    helpIsOpen.value = true;
  };
  return (
    <nav class="panel row" aria-label="Tools">
      <div class="group">
        <button type="button" {...choosing("select")}>
          <MousePointer2 /> Select
        </button>
        <button type="button" {...choosing("build")}>
          <Hammer /> Build <kbd>Q</kbd>
        </button>
      </div>
      <Increments session={session} />
      <div class="group">
        <button type="button" title="Bring into view (F)" onClick={() => stage.focus()}>
          <Focus />
        </button>
        <button
          type="button"
          title="Delete the selection"
          disabled={state.selectedCount === 0}
          onClick={deleteSelection}
        >
          <Trash />
        </button>
        <ImportButton session={session} stage={stage} />
        <button type="button" title="Controls (?)" onClick={openHelp}>
          <CircleQuestionMark />
        </button>
      </div>
    </nav>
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

function ImportButton({ session, stage }: Props): JSX.Element {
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
