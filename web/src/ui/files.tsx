import { Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { exportFile, type Format } from "../files/exporting.ts";
import { importFile } from "../files/importing.ts";
import { transfer } from "../files/transfer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { closeDrawer, Drawer } from "./drawer.tsx";

interface Props {
  session: Session;
  stage: Stage;
}

const offers: { title: string; use: string; formats: Format[] }[] = [
  { title: "Roblox model", use: "To insert in Studio", formats: ["rbxm", "rbxmx"] },
  { title: "Roblox place", use: "To open in Studio", formats: ["rbxl", "rbxlx"] },
  { title: "glTF", use: "For Blender and game engines", formats: ["glb"] },
  { title: "Script", use: "For another world, or for git", formats: ["jsonl"] },
];

export function Files(props: Props): JSX.Element {
  return (
    <Drawer title="Import and export">
      <Import {...props} />
      <Export {...props} />
    </Drawer>
  );
}

function Import(props: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  function importChosen(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (file !== undefined) {
      closeDrawer();
      void importFile(file, props);
    }
  }
  return (
    <>
      <button type="button" class="primary wide" onClick={() => chooser.current?.click()}>
        <Upload /> Import a file
      </button>
      <p>Or drop one on the page: a Roblox model or place, or an exported script.</p>
      <input
        ref={chooser}
        type="file"
        accept=".rbxm,.rbxl,.rbxmx,.rbxlx,.jsonl"
        hidden
        onChange={(event) => importChosen(event.currentTarget)}
      />
    </>
  );
}

function Export({ session, stage }: Props): JSX.Element {
  const { selectedCount, unanswered, isLive } = session.state.value;
  const [prefersWorld, setPrefersWorld] = useState(false);
  const isOfSelection = selectedCount > 0 && !prefersWorld;
  // Until an edit is answered, the room does not have what the player sees.
  const isReady = isLive && unanswered === 0 && transfer.value === null;
  const isOwnersAlone = (format: Format): boolean =>
    format === "jsonl" && !isOfSelection && !session.holdings.value.permissions.manage;
  return (
    <>
      <fieldset class="choices">
        <legend>Export</legend>
        <button type="button" aria-pressed={!isOfSelection} onClick={() => setPrefersWorld(true)}>
          The world
        </button>
        <button
          type="button"
          aria-pressed={isOfSelection}
          disabled={selectedCount === 0}
          onClick={() => setPrefersWorld(false)}
        >
          The selection
        </button>
      </fieldset>
      {offers.map(({ title, use, formats }) => (
        <div key={title} class="offer">
          <span>
            {title}
            <small>{formats.some(isOwnersAlone) ? "Only an owner, for the world" : use}</small>
          </span>
          {formats.map((format) => (
            <button
              key={format}
              type="button"
              aria-label={`Export .${format}`}
              disabled={!isReady || isOwnersAlone(format)}
              onClick={() => exportFile(format, isOfSelection, session, stage)}
            >
              .{format}
            </button>
          ))}
        </div>
      ))}
    </>
  );
}
