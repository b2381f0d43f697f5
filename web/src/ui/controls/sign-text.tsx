import type { JSX, Ref } from "preact";
import { maxSignCharacters } from "trowel";

interface Props {
  text: string;
  placeholder?: string | undefined;
  box?: Ref<HTMLTextAreaElement>;
  onInput(text: string): void;
  /** Enter finishes, and with Shift starts a new line. */
  onEnter(): void;
  onEscape?(): void;
  onBlur?(): void;
}

/** A box for a sign's text, which counts down to the limit. */
export function SignText({ text, placeholder, box, onInput, onEnter, onEscape, onBlur }: Props): JSX.Element {
  const left = maxSignCharacters - [...text].length;

  function onKeyDown(event: KeyboardEvent): void {
    // While an input method is composing, both keys are its own.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      onEnter();
    } else if (event.key === "Escape" && !event.isComposing) {
      onEscape?.();
    }
  }

  return (
    <span class="sign-text">
      <textarea
        ref={box}
        aria-label="Sign text"
        dir="auto"
        rows={4}
        placeholder={placeholder}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      {left < 40 && <small class={left < 0 ? "bad" : ""}>{left < 0 ? `${-left} too many` : `${left} left`}</small>}
    </span>
  );
}
