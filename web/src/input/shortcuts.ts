import type { Client, Refusal } from "trowel";
import { countOf } from "trowel/internal";
import { announce } from "../notices.ts";
import type { Session } from "../session.ts";

/** An edit that has a key with Control, or on a Mac with Command. */
export interface Shortcut {
  label: string;
  letter: string;
  shift?: true;
  run(session: Session): void;
}

export const modifierName = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** For an edit of the selection, which is not what the player is looking at while another tool has something in hand. */
function working(label: string, action: (client: Client) => Refusal | null): Shortcut["run"] {
  return (session) => session.client.state().isSelecting && session.work(label, action);
}

function copy(client: Client): Refusal | null {
  const refusal = client.copy();
  if (refusal === null) {
    announce({
      tone: "good",
      title: `Copied ${countOf(client.state().copiedCount, "object")}`,
      lines: [],
      isBrief: true,
    });
  }
  return refusal;
}

function paste(session: Session): void {
  session.work("Pasting", (client) => client.paste(), session.state.value.copiedCount);
}

async function reverse(session: Session, way: "undo" | "redo"): Promise<void> {
  const state = session.client.state();
  if (state[`${way}Count`] + state.unanswered === 0) {
    return;
  }
  const verdict = session.client[way]();
  session.onChange();
  const refusal = await verdict;
  if (refusal && !session.askIfUnconfirmed()) {
    const { title, advice } = session.client.explain(refusal);
    announce({ tone: "bad", title: `Could not ${way}`, lines: [title, advice].filter(Boolean) });
  }
}

export const shortcuts = {
  undo: { label: "Undo", letter: "z", run: (session) => void reverse(session, "undo") },
  redo: { label: "Redo", letter: "z", shift: true, run: (session) => void reverse(session, "redo") },
  selectAll: { label: "Select everything", letter: "a", run: (session) => session.act((client) => client.selectAll()) },
  copy: { label: "Copy", letter: "c", run: working("Copying", copy) },
  cut: { label: "Cut", letter: "x", run: working("Cutting", (client) => client.cut()) },
  paste: { label: "Paste", letter: "v", run: paste },
  duplicate: { label: "Duplicate", letter: "d", run: working("Duplicating", (client) => client.duplicate()) },
  group: { label: "Group", letter: "g", run: working("Grouping", (client) => client.group({ nest: true })) },
  ungroup: { label: "Ungroup", letter: "g", shift: true, run: working("Ungrouping", (client) => client.ungroup()) },
} satisfies Record<string, Shortcut>;

export function keysOf({ letter, shift }: Shortcut): string {
  return [modifierName, ...(shift ? ["Shift"] : []), letter.toUpperCase()].join(" + ");
}

export function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  // By the letter on the key, as other programs go, or by its place where the alphabet is another.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter === "y") {
    return shortcuts.redo;
  }
  const all: Shortcut[] = Object.values(shortcuts);
  return all.find((shortcut) => shortcut.letter === letter && (shortcut.shift ?? false) === event.shiftKey);
}
