import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Fields } from "./controls/fields.tsx";
import { IconButton } from "./controls/icon-button.tsx";

export type DrawerName = "blueprints" | "files" | "players" | "guests" | "history" | "explorer" | "sky" | "more";

/** One at a time. */
export const openDrawer = signal<DrawerName | null>(null);

export function toggleDrawer(name: DrawerName): void {
  openDrawer.value = openDrawer.value === name ? null : name;
}

export function closeDrawer(): void {
  openDrawer.value = null;
}

interface Props {
  title: string;
  children: ComponentChildren;
  onClose?(): void;
}

/** A panel under the status line. */
export function Drawer({ title, children, onClose = closeDrawer }: Props): JSX.Element {
  return (
    <aside class="drawer panel" aria-label={title}>
      <div class="title">
        <h2>{title}</h2>
        <IconButton label="Close" icon={<X />} onClick={onClose} />
      </div>
      <Fields>{children}</Fields>
    </aside>
  );
}
