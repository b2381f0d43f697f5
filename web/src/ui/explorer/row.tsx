import { Blocks, Box, ChevronRight, Eye, EyeOff, Group, Lightbulb, Lock, LockOpen, Type } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ExplorerRow } from "trowel";
import type { Session } from "../../session.ts";
import { TextField } from "../controls/text-field.tsx";

/** Past this depth the rows stay where they are, so that their labels can still be read. */
const deepestIndent = 8;

interface Props {
  session: Session;
  row: ExplorerRow;
  index: number;
  isCurrent: boolean;
  isTarget: boolean;
  isRenaming: boolean;
  onRenamed(): void;
}

function iconOf({ group, isPiece, hasLight, hasSign }: ExplorerRow): JSX.Element {
  if (group !== 0 || isPiece) {
    return isPiece ? <Blocks /> : <Group />;
  }
  if (hasLight || hasSign) {
    return hasLight ? <Lightbulb /> : <Type />;
  }
  return <Box />;
}

/** One row. The tree takes its clicks and keys, and finds it by `data-row`. */
export function Row({ session, row, index, isCurrent, isTarget, isRenaming, onRenamed }: Props): JSX.Element {
  const { group, label, depth, count, isWhole, isOpen, isSelected, isHidden, isLocked } = row;
  const classes = [isCurrent && "current", isTarget && "target", isHidden && "hidden"];
  return (
    <div
      id={`explorer-row-${index}`}
      role="treeitem"
      tabIndex={-1}
      class={classes.filter(Boolean).join(" ")}
      style={{ "--row": index, "--depth": Math.min(depth, deepestIndent) }}
      data-row={index}
      draggable={!isRenaming}
      aria-label={label}
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={group === 0 ? undefined : isOpen}
    >
      <button
        type="button"
        class="twisty"
        tabIndex={-1}
        data-repeats
        aria-label={isOpen ? "Close" : "Open"}
        disabled={group === 0}
        onClick={() => session.act((client) => client.explorer.setOpen(group, !isOpen))}
      >
        <ChevronRight />
      </button>
      {iconOf(row)}
      {isRenaming ? <NameBox session={session} row={row} onRenamed={onRenamed} /> : <bdi>{label}</bdi>}
      {group !== 0 && !isRenaming && (
        <small data-tip={isWhole ? undefined : "More of it is far away. Selecting it loads the rest"}>
          {count.toLocaleString("en")}
          {isWhole ? "" : "+"}
        </small>
      )}
      <button
        type="button"
        tabIndex={-1}
        aria-label="Hide"
        aria-pressed={isHidden}
        onClick={() => session.act((client) => client.explorer.setHidden(row, !isHidden))}
      >
        {isHidden ? <EyeOff /> : <Eye />}
      </button>
      <button
        type="button"
        tabIndex={-1}
        aria-label="Lock"
        aria-pressed={isLocked}
        onClick={() => session.act((client) => client.explorer.setLocked(row, !isLocked))}
      >
        {isLocked ? <Lock /> : <LockOpen />}
      </button>
    </div>
  );
}

function NameBox({ session, row, onRenamed }: Pick<Props, "session" | "row" | "onRenamed">): JSX.Element {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current?.querySelector("input")?.focus(), []);
  return (
    // After the field has committed.
    <span ref={holder} class="name" onFocusOut={() => queueMicrotask(onRenamed)}>
      <TextField
        label="New name"
        value={row.name}
        placeholder={row.label}
        onCommit={(name) => session.work("Renaming", (client) => client.explorer.rename(row, name), row.count)}
      />
    </span>
  );
}
