import { signal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";

export const helpIsOpen = signal(false);

const controls: Record<string, [input: string, effect: string][]> = {
  Building: [
    ["Q", "Start or stop building"],
    ["1 to 6", "Choose a shape"],
    ["Click", "Place the ghost"],
    ["Drop a file", "Import a .rbxl or .rbxm"],
  ],
  Selecting: [
    ["Click", "Select a part"],
    ["Shift + click", "Add or remove a part"],
    ["Drag on nothing", "Select a rectangle"],
    ["Shift + drag", "Add a rectangle"],
    ["Ctrl + A", "Select everything"],
  ],
  Editing: [
    ["Drag a part", "Move the selection"],
    ["Delete", "Delete the selection"],
    ["Esc", "Cancel, or deselect"],
  ],
  Camera: [
    ["Right or Alt + drag", "Orbit; with Shift, pan"],
    ["Middle drag", "Pan"],
    ["Wheel", "Zoom to the pointer"],
    ["W A S D", "Fly; with Shift, faster"],
    ["E, C", "Rise, sink"],
    ["F", "Bring into view"],
  ],
};

export function Help(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useSignalEffect(() => {
    if (helpIsOpen.value) {
      dialog.current?.showModal();
    }
  });
  const noteClosed = (): void => {
    helpIsOpen.value = false;
  };
  return (
    <dialog ref={dialog} class="help panel" closedby="any" aria-label="Controls" onClose={noteClosed}>
      <form method="dialog">
        <h1>Controls</h1>
        <button type="submit" aria-label="Close">
          <X />
        </button>
      </form>
      <div class="columns">
        {Object.entries(controls).map(([topic, rows]) => (
          <section key={topic}>
            <h2>{topic}</h2>
            {rows.map(([input, effect]) => (
              <p key={input}>
                {effect} <kbd>{input}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
    </dialog>
  );
}
