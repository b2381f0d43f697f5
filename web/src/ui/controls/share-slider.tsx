import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { NumberField } from "./text-field.tsx";

interface Props {
  label: string;
  /** Undefined if it is mixed. */
  value: number | undefined;
  onTry(share: number): void;
  /** One of these two ends each trial. */
  onCommit(share: number): void;
  onDrop(): void;
}

/** From 0 to 1. A slide or a held key is tried out as it goes and committed when it is let go. Escape drops it. */
export function ShareSlider({ label, value, onTry, onCommit, onDrop }: Props): JSX.Element {
  const [draft, setDraft] = useState<number | null>(null);
  const trial = useRef<"none" | "sliding" | "keyed" | "dropped">("none");

  function slide({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (trial.current === "dropped") {
      currentTarget.valueAsNumber = value ?? 0;
      return;
    }
    trial.current = trial.current === "none" ? "sliding" : trial.current;
    setDraft(currentTarget.valueAsNumber);
    onTry(currentTarget.valueAsNumber);
  }

  function finish({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const hasMoved =
      trial.current === "sliding" || (trial.current === "keyed" && currentTarget.valueAsNumber !== value);
    if (hasMoved) {
      onCommit(currentTarget.valueAsNumber);
    } else if (trial.current === "keyed") {
      onDrop();
    }
    trial.current = "none";
    setDraft(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && (trial.current === "sliding" || trial.current === "keyed")) {
      event.stopPropagation();
      trial.current = "dropped";
      setDraft(null);
      onDrop();
    } else if (/^(Arrow|Page|Home|End)/.test(event.key) && trial.current === "none") {
      trial.current = "keyed";
    }
  }

  return (
    <div class="field share">
      <span>{label}</span>
      <input
        type="range"
        class={(draft ?? value) === undefined ? "mixed" : ""}
        aria-label={label}
        min={0}
        max={1}
        step={0.01}
        value={draft ?? value ?? 0}
        onInput={slide}
        onChange={(event) => trial.current === "sliding" && finish(event)}
        // One that is let go where it began has no change to end its trial.
        onPointerUp={finish}
        onKeyDown={onKeyDown}
        onKeyUp={(event) => event.key !== "Escape" && finish(event)}
        onBlur={finish}
      />
      <NumberField
        label={`${label}, typed`}
        subject={label}
        value={draft ?? value ?? null}
        step={0.05}
        onCommit={onCommit}
      />
    </div>
  );
}
