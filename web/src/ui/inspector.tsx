import { signal } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { recall, remember } from "../preferences.ts";
import { Fields } from "./controls/fields.tsx";

/** On a small screen the panel would cover the build, so there it waits to be opened. */
const isOpen = signal(
  Boolean(recall("inspector").isOpen ?? matchMedia("(width >= 720px) and (height >= 500px)").matches),
);

function toggle(): void {
  isOpen.value = !isOpen.value;
  remember("inspector", { isOpen: isOpen.value });
}

interface Props {
  title: string;
  summary?: string;
  /** What shows even while it is folded. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The panel at the side, which folds to its title. */
export function Inspector({ title, summary, actions, children }: Props): JSX.Element {
  return (
    <aside class="inspector panel" aria-label={title}>
      <button type="button" class="title" aria-expanded={isOpen.value} onClick={toggle}>
        <h2>{title}</h2>
        <span>{summary}</span>
        <ChevronDown />
      </button>
      {actions}
      {isOpen.value && <Fields>{children}</Fields>}
    </aside>
  );
}
