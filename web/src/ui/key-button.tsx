import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Control } from "trowel";
import { rebind } from "../input/bindings.ts";
import { labelOfKey } from "../input/key-labels.ts";
import { mouseButtons } from "../input/pointer.ts";
import type { Session } from "../session.ts";

/** Why the last key that was offered could not be bound. */
export const clash = signal<string | null>(null);

/** Which of which control's keys is waiting to be replaced. */
const listening = signal<string | null>(null);

interface Props {
  session: Session;
  control: Control;
  index: number;
}

/** One of a control's keys. Once it is clicked, the next key or click on it takes its place. */
export function KeyButton({ session, control, index }: Props): JSX.Element {
  const keys = session.keys.value[control];
  const name = `${control} ${index}`;
  const isListening = listening.value === name;

  function stop(): void {
    listening.value = null;
  }

  function offer(event: Event, key: string | undefined): void {
    event.preventDefault();
    event.stopPropagation();
    stop();
    if (key !== undefined && key !== "Escape") {
      const unbinds = key === "Delete" || key === "Backspace";
      clash.value = rebind(session, control, unbinds ? keys.toSpliced(index, 1) : keys.toSpliced(index, 1, key));
    }
  }

  function onClick(event: MouseEvent & { currentTarget: HTMLElement }): void {
    if (isListening) {
      offer(event, mouseButtons[event.button]?.key);
    } else if (event.button === 0) {
      event.currentTarget.focus();
      listening.value = name;
      clash.value = null;
    }
  }

  return (
    <button
      type="button"
      class="key"
      aria-label={`Change the key for ${control.replace("_", " ")}`}
      aria-pressed={isListening}
      onClick={onClick}
      onAuxClick={onClick}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => isListening && offer(event, event.code)}
      onBlur={() => isListening && stop()}
    >
      {isListening ? "Press a key" : labelOfKey(keys[index] ?? "None")}
    </button>
  );
}
