import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "../../notices.ts";
import { numberIn, textOfNumber } from "./numbers.ts";

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  inputMode?: "decimal" | "text";
  /** Enter, or leaving the field, commits what has been typed. Escape drops it. */
  onCommit(text: string): void;
  onArrow?(direction: number, text: string): void;
}

const arrows: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

export function TextField({ label, value, placeholder, inputMode, onCommit, onArrow }: TextProps): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const isDropped = useRef(false);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // A value may change just after Tab has reached it, as a ball's sizes do, and typing must still replace it.
    if (draft === null && document.activeElement === input.current) {
      input.current?.select();
    }
  }, [value]);

  function onKeyDown({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const direction = arrows[key];
    if (key === "Enter" || key === "Escape") {
      isDropped.current = key === "Escape";
      currentTarget.blur();
    } else if (direction !== undefined && onArrow !== undefined) {
      setDraft(null);
      onArrow(direction, currentTarget.value);
    }
  }

  function onBlur({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (!isDropped.current && currentTarget.value !== value) {
      onCommit(currentTarget.value);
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
      onInput={(event) => setDraft(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
    />
  );
}

interface NumberProps {
  label: string;
  /** Null shows the placeholder. */
  value: number | null;
  placeholder?: string;
  /** What the up and down keys add. */
  step?: number;
  /** A phone's number pad has no minus, so only a field without one asks for that pad. */
  isSigned?: boolean;
  onCommit(value: number): void;
}

export function NumberField({
  label,
  value,
  placeholder = "Mixed",
  step = 1,
  isSigned = false,
  onCommit,
}: NumberProps): JSX.Element {
  function commit(text: string, added = 0): void {
    const number = numberIn(text) + added;
    if (Number.isFinite(number)) {
      onCommit(number);
    } else if (text.trim() !== "") {
      announce({ tone: "bad", title: `${label} must be a number`, lines: [`“${text.slice(0, 40)}” is not one`] });
    }
  }
  return (
    <TextField
      label={label}
      value={value === null ? "" : textOfNumber(value)}
      placeholder={placeholder}
      inputMode={isSigned ? "text" : "decimal"}
      onCommit={commit}
      onArrow={(direction, text) => commit(text, direction * step)}
    />
  );
}
