import type { ComponentChildren, JSX } from "preact";

interface Props {
  children: ComponentChildren;
  tip?: string;
  /** Undefined if it is mixed. */
  checked: boolean | undefined;
  onChange(checked: boolean): void;
}

export function Switch({ children, tip, checked, onChange }: Props): JSX.Element {
  return (
    <label class="switch" data-tip={tip}>
      <input
        type="checkbox"
        checked={checked === true}
        indeterminate={checked === undefined}
        onClick={(event) => {
          onChange(checked !== true);
          // It shows what the core says, which is the old value if the change is refused.
          event.currentTarget.checked = checked === true;
          event.currentTarget.indeterminate = checked === undefined;
        }}
      />
      <span>{children}</span>
    </label>
  );
}
