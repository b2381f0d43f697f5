import type { JSX } from "preact";
import { usesTouch } from "../../input/pointer.ts";
import { keysOf, type Shortcut } from "../../input/shortcuts.ts";
import type { Session } from "../../session.ts";

export interface ButtonProps {
  label: string;
  /** Shown with the icon to a finger, which gets no tooltip. By default it is the label. */
  caption?: string | undefined;
  icon: JSX.Element;
  /** For its tooltip. */
  keys?: string | undefined;
  pressed?: boolean;
  disabled?: boolean | undefined;
  /** Whether a double click presses it twice. */
  repeats?: boolean;
  onClick(): void;
}

export function IconButton({
  label,
  caption,
  icon,
  keys,
  pressed,
  disabled,
  repeats,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={usesTouch.value ? "captioned" : undefined}
      aria-label={label}
      data-tip={label}
      data-keys={keys}
      data-repeats={repeats ? "" : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon}
      {usesTouch.value && <span>{caption ?? label}</span>}
    </button>
  );
}

/** For the button that does what a shortcut does. */
export function running(shortcut: Shortcut, session: Session): Pick<ButtonProps, "label" | "keys" | "onClick"> {
  return { label: shortcut.label, keys: keysOf(shortcut), onClick: () => shortcut.run(session) };
}
