import type { JSX } from "preact";
import { keysOf, type Shortcut } from "../../input/shortcuts.ts";
import type { Session } from "../../session.ts";

interface Props {
  label: string;
  icon: JSX.Element;
  /** For its tooltip. */
  keys?: string | undefined;
  pressed?: boolean;
  disabled?: boolean | undefined;
  onClick(): void;
}

export function IconButton({ label, icon, keys, pressed, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      aria-label={label}
      data-tip={label}
      data-keys={keys}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon}
    </button>
  );
}

interface ShortcutProps {
  session: Session;
  shortcut: Shortcut;
  icon: JSX.Element;
  disabled?: boolean;
}

export function ShortcutButton({ session, shortcut, icon, disabled }: ShortcutProps): JSX.Element {
  return (
    <IconButton
      label={shortcut.label}
      icon={icon}
      keys={keysOf(shortcut)}
      disabled={disabled}
      onClick={() => shortcut.run(session)}
    />
  );
}
