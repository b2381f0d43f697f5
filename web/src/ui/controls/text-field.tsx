import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { textOfNumber } from "trowel/internal";
import { announce } from "../../notices.ts";
import { numberIn } from "./numbers.ts";

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  inputMode?: "decimal" | "text";
  /** Enter, or leaving the field, commits what has been typed. Escape drops it. */
  onCommit(text: string): void;
  /** The text after one step of the up or the down key. It is committed when the key is let go, as one edit. */
  stepped?(text: string, direction: number): string;
  onDrop?: (() => void) | undefined;
}

const arrows: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

type FieldEvent = KeyboardEvent & { currentTarget: HTMLInputElement };

export function TextField({ label, value, placeholder, inputMode, onCommit, stepped, onDrop }: TextProps): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const isDropped = useRef(false);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // A value may change just after Tab has reached it, as a ball's sizes do, and typing must still replace it.
    if (draft === null && document.activeElement === input.current) {
      input.current?.select();
    }
  }, [value, draft]);

  function onKeyDown(event: FieldEvent): void {
    const { key, currentTarget } = event;
    const direction = arrows[key];
    if (key === "Enter" || key === "Escape") {
      isDropped.current = key === "Escape";
      currentTarget.blur();
    } else if (direction !== undefined && stepped !== undefined) {
      event.preventDefault();
      currentTarget.value = stepped(currentTarget.value, direction);
      setDraft(currentTarget.value);
    }
  }

  function finish({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (!isDropped.current && currentTarget.value !== value) {
      onCommit(currentTarget.value);
    } else if (draft !== null) {
      onDrop?.();
    }
    isDropped.current = false;
    setDraft(null);
  }

  return (
    <input
      ref={input}
      type="text"
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      enterKeyHint="done"
      inputMode={inputMode}
      placeholder={placeholder}
      value={draft ?? value}
      // With nothing typed to take back, undo is the world's.
      data-committed={draft === null ? "" : undefined}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => event.key in arrows && stepped !== undefined && finish(event)}
      onBlur={finish}
    />
  );
}

interface NumberProps {
  label: string;
  /** What a message calls it, if not its label. */
  subject?: string;
  /** Null shows the placeholder. */
  value: number | null;
  placeholder?: string;
  /** What the up and down keys add. */
  step?: number;
  /** A phone's number pad has no minus, so only a field without one asks for that pad. */
  isSigned?: boolean;
  onCommit(value: number): void;
  /** For each step while the up or the down key is held. `onDrop` ends that if nothing is committed. */
  onTry?: ((value: number) => void) | undefined;
  onDrop?: (() => void) | undefined;
}

export function NumberField({
  label,
  subject = label,
  value,
  placeholder = "Mixed",
  step = 1,
  isSigned = false,
  onCommit,
  onTry,
  onDrop,
}: NumberProps): JSX.Element {
  function stepped(text: string, direction: number): string {
    const number = numberIn(text) + direction * step;
    if (!Number.isFinite(number)) {
      return text;
    }
    onTry?.(number);
    return textOfNumber(number);
  }
  function commit(text: string): void {
    const number = numberIn(text);
    if (Number.isFinite(number)) {
      onCommit(number);
    } else if (text.trim() !== "") {
      announce({ tone: "bad", title: `${subject} must be a number`, lines: [`“${text.slice(0, 40)}” is not one`] });
    }
  }
  return (
    <TextField
      label={label}
      value={value === null ? "" : textOfNumber(value)}
      placeholder={placeholder}
      inputMode={isSigned ? "text" : "decimal"}
      onCommit={commit}
      stepped={stepped}
      onDrop={onDrop}
    />
  );
}
