import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { announce } from "../../notices.ts";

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

/** Takes `1.5`, `1,5` and `3/2`; NaN for anything else. */
function numberIn(text: string): number {
  const terms = text.replaceAll(",", ".").replaceAll("−", "-").replace("°", "").split("/");
  const [dividend = Number.NaN, divisor = 1] = terms.map((term) => (term.trim() === "" ? Number.NaN : Number(term)));
  return terms.length > 2 ? Number.NaN : dividend / divisor;
}

export function textOfNumber(value: number): string {
  return String(Number(value.toFixed(3)) + 0);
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
