import { signal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Control, Game } from "trowel";
import { hasHealth, hasSupport, hasUpgrades } from "../features.ts";
import { resetKeys } from "../input/bindings.ts";
import { usesTouch } from "../input/pointer.ts";
import { keysOf, type Shortcut, shortcuts } from "../input/shortcuts.ts";
import type { Session } from "../session.ts";
import { clash, KeyButton } from "./key-button.tsx";
import { Greeting } from "./welcome.tsx";

export const helpIsOpen = signal(false);

export function openHelp(session: Session): void {
  session.act((client) => client.cancel());
  helpIsOpen.value = true;
}

type Row = [effect: string, input: string | { control: Control }];

interface Topic {
  title: string;
  rows: Row[];
  appliesTo?: (game: Game) => boolean;
}

function rowOf(shortcut: Shortcut): Row {
  return [shortcut.label, keysOf(shortcut)];
}

const touchTopics: Topic[] = [
  {
    title: "Looking and walking",
    rows: [
      ["Look around", "Swipe"],
      ["Zoom", "Pinch"],
      ["Slide the view", "Three fingers"],
      ["Walk, or fly again", "Walk"],
      ["Move, on foot", "The stick"],
      ["Use a door or a piece", "Its button"],
    ],
  },
  {
    title: "Building",
    rows: [
      ["Choose what to build", "The bottom bar"],
      ["Aim it", "Tap"],
      ["Put it down", "Place"],
      ["Move something", "Carry, tap, Pick up"],
      ["Take something away", "Remove, then tap"],
      ["Stop", "Cancel"],
    ],
  },
  {
    title: "Selecting and editing",
    rows: [
      ["Select", "Tap"],
      ["Go one group further in", "Tap it again"],
      ["Select several", "Add, then tap"],
      ["Move the selection", "Drag it"],
      ["Move or turn it exactly", "Move or Turn"],
      ["Change its look", "Properties"],
      ["Deselect", "Tap the ground"],
    ],
  },
];

const topics: Topic[] = [
  {
    title: "Pieces",
    appliesTo: (game) => game.palette.length > 0,
    rows: [
      ["Build with pieces", { control: "build_pieces" }],
      ["Carry", { control: "move_pieces" }],
      ["Remove", { control: "remove_pieces" }],
      ["Choose a piece", "1 to 9"],
      ["Place; hold to lay a run", { control: "place" }],
      ["Cancel", { control: "cancel" }],
      ["Turn snapping off or on", { control: "snapping" }],
      ["Show colliders and sockets", { control: "show_colliders" }],
    ],
  },
  {
    title: "Support and health",
    appliesTo: (game) => hasSupport(game) || hasHealth(game) || hasUpgrades(game),
    rows: [
      ["Show support, while held", { control: "show_support" }],
      ["Repair", { control: "repair_pieces" }],
      ["Upgrade", { control: "upgrade_pieces" }],
    ],
  },
  {
    title: "Pieces with several uses",
    appliesTo: (game) => game.palette.some(({ verbs }) => verbs.length > 1),
    rows: [
      ["The second use", { control: "use_second" }],
      ["The third", { control: "use_third" }],
      ["The fourth", { control: "use_fourth" }],
      ["The fifth", { control: "use_fifth" }],
    ],
  },
  {
    title: "Parts",
    appliesTo: (game) => game.allowsParts,
    rows: [
      ["Build with parts", { control: "build_parts" }],
      ["Choose a shape", "1 to 6"],
      ["Place the ghost", "Click"],
      ["Paint", { control: "paint" }],
      ["Import a Roblox file", "Drop a file"],
    ],
  },
  {
    title: "Selecting",
    rows: [
      ["Select", "Click"],
      ["Go one group further in", "Click it again"],
      ["Add or take away", "Shift + click"],
      ["Select a rectangle", "Drag on nothing"],
      ["Add a rectangle", "Shift + drag"],
      rowOf(shortcuts.selectAll),
      ["Cancel, or deselect", "Esc"],
    ],
  },
  {
    title: "Without a mouse",
    rows: [
      ["Aim; with Shift, faster", "The arrow keys"],
      ["Click", "Enter"],
    ],
  },
  {
    title: "Moving",
    rows: [
      ["Move the selection", "Drag it"],
      ["Turn a quarter", { control: "rotate" }],
      ["Tilt a quarter", { control: "tilt" }],
      ["Handles to move", { control: "move_handles" }],
      ["Handles to turn", { control: "turn_handles" }],
      ["Handles to resize", { control: "resize_handles" }],
      ["Nudge left", { control: "nudge_left" }],
      ["Nudge right", { control: "nudge_right" }],
      ["Nudge ahead", { control: "nudge_forward" }],
      ["Nudge back", { control: "nudge_back" }],
      ["Nudge up", { control: "nudge_up" }],
      ["Nudge down", { control: "nudge_down" }],
    ],
  },
  {
    title: "Editing",
    rows: [
      ...[shortcuts.undo, shortcuts.redo, shortcuts.copy, shortcuts.cut, shortcuts.paste].map(rowOf),
      ...[shortcuts.duplicate, shortcuts.group, shortcuts.ungroup].map(rowOf),
      ["Delete", "Delete"],
      ["Pipette", { control: "pipette" }],
      ["Blueprints", { control: "blueprints" }],
    ],
  },
  {
    title: "On foot",
    rows: [
      ["Walk, or fly again", { control: "on_foot" }],
      ["Move", "The keys that fly"],
      ["Jump", { control: "jump" }],
      ["Use, open or shut; on foot, also Rise", { control: "use" }],
      ["First or third person", { control: "first_person" }],
      ["Show where paths can go", { control: "show_paths" }],
    ],
  },
  {
    title: "Camera",
    rows: [
      ["Orbit; with Shift, pan", "Right or Alt + drag"],
      ["Pan", "Middle drag"],
      ["Zoom to the pointer", "Wheel"],
      ["Fly forward; with Shift, faster", { control: "fly_forward" }],
      ["Fly back", { control: "fly_back" }],
      ["Fly left", { control: "fly_left" }],
      ["Fly right", { control: "fly_right" }],
      ["Rise", { control: "fly_up" }],
      ["Sink", { control: "fly_down" }],
      ["Bring into view", { control: "focus" }],
      ["Cut off the roof", { control: "height_cut" }],
      ["Capture the cursor", { control: "capture_cursor" }],
      ["Show frame time and draw calls", "F3"],
    ],
  },
  {
    title: "In the explorer",
    rows: [
      ["Go to a row; open or close it", "The arrow keys"],
      ["Rename", "F2"],
      ["Hide or lock, for yourself", "H or L"],
      ["Move into a group", "M, then Enter"],
    ],
  },
  {
    title: "With a gamepad",
    rows: [
      ["Walk or fly; look and aim", "The sticks"],
      ["Place, select or drag", "RT"],
      ["Remove what is aimed at", "LT"],
      ["Choose what to build", "LB and RB"],
      ["Change tool", "Left and right"],
      ["Walk, or fly again", "Up"],
      ["Undo", "Down"],
      ["Jump; go back; use; turn", "A, B, X and Y"],
    ],
  },
];

export function Help({ session, game }: { session: Session; game: Game }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const closer = useRef<HTMLButtonElement>(null);
  useSignalEffect(() => {
    if (helpIsOpen.value) {
      dialog.current?.showModal();
      // Otherwise Reset would have the focus.
      closer.current?.focus();
    }
  });
  const noteClosed = (): void => {
    helpIsOpen.value = false;
    clash.value = null;
  };
  return (
    <dialog ref={dialog} class="help panel" closedby="any" aria-label="Controls" onClose={noteClosed}>
      <form method="dialog">
        <h1>Controls</h1>
        <span class={clash.value === null ? "" : "bad"} role="status">
          {clash.value ?? (usesTouch.value ? "" : "Click an outlined key to change it.")}
        </span>
        {!usesTouch.value && (
          <button type="button" onClick={() => resetKeys(session)}>
            Reset
          </button>
        )}
        <button ref={closer} type="submit" aria-label="Close">
          <X />
        </button>
      </form>
      <Greeting game={game} />
      {usesTouch.value ? (
        <>
          <Topics session={session} game={game} list={touchTopics} />
          <details>
            <summary>With a keyboard and a mouse</summary>
            <Topics session={session} game={game} list={topics} />
          </details>
        </>
      ) : (
        <Topics session={session} game={game} list={topics} />
      )}
    </dialog>
  );
}

function Topics({ session, game, list }: { session: Session; game: Game; list: Topic[] }): JSX.Element {
  return (
    <div class="columns">
      {list
        .filter((topic) => topic.appliesTo?.(game) ?? true)
        .map(({ title, rows }) => (
          <section key={title}>
            <h2>{title}</h2>
            {rows.map(([effect, input]) => (
              <p key={effect}>
                <span>{effect}</span>
                {typeof input === "string" ? <kbd>{input}</kbd> : keyButtons(session, input.control)}
              </p>
            ))}
          </section>
        ))}
    </div>
  );
}

/** A control without a key still has a button, to give it one. */
function keyButtons(session: Session, control: Control): JSX.Element[] {
  const places = [...Array(Math.max(session.keys.value[control].length, 1)).keys()];
  return places.map((index) => <KeyButton key={index} session={session} control={control} index={index} />);
}
