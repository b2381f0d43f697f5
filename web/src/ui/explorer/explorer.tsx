import { useComputed, useSignal } from "@preact/signals";
import { Focus, FolderInput, Pencil } from "lucide-preact";
import type { JSX, TargetedEvent } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { usesTouch } from "../../input/pointer.ts";
import type { Stage } from "../../scene/stage.ts";
import type { Session } from "../../session.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Drawer } from "../drawer.tsx";
import { Cursor } from "./cursor.ts";
import { Row } from "./row.tsx";

interface Props {
  session: Session;
  cursor: Cursor;
}

/** The groups and the objects that the page holds, as a tree. */
export function Explorer({ session, stage }: { session: Session; stage: Stage }): JSX.Element {
  const cursor = useMemo(() => new Cursor(session), [session]);
  useEffect(() => () => session.client.explorer.close(), [session]);
  useEffect(() => cursor.followSelection(), [session.selection.value]);
  useEffect(() => {
    // Wherever the focus is, since a group is usually made in the world and named at once.
    const rename = ({ code }: KeyboardEvent): unknown => code === "F2" && cursor.startRenaming();
    addEventListener("keydown", rename);
    return () => removeEventListener("keydown", rename);
  }, [cursor]);
  const hasMarks = useComputed(() => session.state.value.hasHidden || session.state.value.hasLocked).value;
  const moving = cursor.moving.value;

  function search(text: string): void {
    session.act((client) => client.explorer.search(text));
    cursor.jumpTo(text === "" ? (session.client.explorer.revealSelection() ?? 0) : 0);
  }

  function enterTree(event: KeyboardEvent): void {
    if (event.key === "ArrowDown" || event.key === "Enter") {
      event.preventDefault();
      document.querySelector<HTMLElement>(".explorer [role=tree]")?.focus();
    }
  }

  const setMoving = (isMoving: boolean) => (): void => {
    cursor.moving.value = isMoving ? (cursor.row ?? null) : null;
  };

  return (
    <Drawer title="Explorer">
      <div class="explorer">
        <div class="field quiet">
          <input
            type="text"
            aria-label="Search the explorer"
            placeholder="Search"
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => search(event.currentTarget.value)}
            onKeyDown={enterTree}
          />
          <IconButton label="Rename" keys="F2" icon={<Pencil />} onClick={() => cursor.startRenaming()} />
          <IconButton
            label="Move into a group"
            caption="Move"
            keys="M"
            icon={<FolderInput />}
            pressed={moving !== null}
            onClick={setMoving(moving === null)}
          />
          <IconButton
            label="Bring the selection into view"
            caption="Show"
            icon={<Focus />}
            onClick={() => stage.viewer.focus()}
          />
        </div>
        <Tree session={session} cursor={cursor} />
        {moving !== null && (
          <button
            type="button"
            class="to-top"
            onClick={() => cursor.dropOn(undefined)}
            onDragOver={(event) => event.preventDefault()}
            onDrop={() => cursor.dropOn(undefined)}
          >
            Choose a group, or here for none
          </button>
        )}
        {hasMarks && moving === null && (
          <button type="button" onClick={() => session.act((client) => client.explorer.showAndUnlockAll())}>
            Show and unlock everything
          </button>
        )}
      </div>
    </Drawer>
  );
}

/** The row that an event is about, unless it is for one of the row's own controls. */
function rowIndexOf({ target }: Event): number | null {
  const row = target instanceof Element && !target.closest("button, input") ? target.closest("[data-row]") : null;
  return row instanceof HTMLElement ? Number(row.dataset.row) : null;
}

/** Only the rows in view are in the document. */
function Tree({ session, cursor }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const scrollTop = useSignal(0);
  const target = useSignal<number | null>(null);
  const rowHeight = usesTouch.value ? 44 : 28;
  const pageRows = Math.ceil(innerHeight / rowHeight);

  // The state is new after each frame, and the tree is drawn again only if the revision is too.
  const revision = useComputed(() => session.state.value && session.client.explorer.state().revision).value;
  const { rowCount } = session.client.explorer.state();
  const first = Math.min(Math.floor(scrollTop.value / rowHeight), Math.max(rowCount - pageRows, 0));
  const rows = useMemo(() => session.client.explorer.rows(first, pageRows + 1), [first, pageRows, revision]);
  const current = cursor.index.value;

  useLayoutEffect(() => {
    const { scrollTop: top = 0, clientHeight = 0 } = scroller.current ?? {};
    scroller.current?.scrollTo({
      top: Math.min(Math.max(top, (current + 1) * rowHeight - clientHeight), current * rowHeight),
    });
  }, [current, rowHeight]);

  const onRow =
    (action: (index: number, event: MouseEvent) => void) =>
    (event: MouseEvent): void => {
      const index = rowIndexOf(event);
      if (index !== null) {
        action(index, event);
      }
    };

  function onKeyDown(event: KeyboardEvent): void {
    if (
      !(event.target instanceof HTMLInputElement) &&
      cursor.press(event, Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight))
    ) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /** A row would lose the focus when it scrolls away. Taking it as early as the press would stop a drag. */
  function takeFocus({ target }: Event): void {
    if (!(target instanceof HTMLInputElement)) {
      scroller.current?.focus();
    }
  }

  const click = onRow((index, event) =>
    cursor.moving.value === null ? cursor.choose(index, event) : cursor.dropOn(cursor.rowAt(index)),
  );
  const dragging = {
    onDragStart: onRow((index) => {
      cursor.moving.value = cursor.rowAt(index) ?? null;
    }),
    onDragOver: (event: DragEvent): void => {
      event.preventDefault();
      target.value = rowIndexOf(event);
    },
    onDrop: onRow((index) => cursor.dropOn(cursor.rowAt(index))),
    onDragEnd: (event: DragEvent): void => {
      takeFocus(event);
      target.value = null;
      cursor.moving.value = null;
    },
  };

  return (
    <div
      ref={scroller}
      role="tree"
      tabIndex={0}
      aria-label="Groups and objects"
      aria-multiselectable
      aria-activedescendant={`explorer-row-${current}`}
      style={{ "--rows": rowCount, "--row-height": `${rowHeight}px` }}
      onScroll={(event: TargetedEvent<HTMLDivElement>) => {
        scrollTop.value = event.currentTarget.scrollTop;
      }}
      onClickCapture={takeFocus}
      onKeyDown={onKeyDown}
      onClick={click}
      onDblClick={onRow(() => cursor.startRenaming())}
      {...dragging}
    >
      {rows.map((row, offset) => (
        <Row
          key={`${row.group} ${row.id}`}
          session={session}
          row={row}
          index={first + offset}
          isCurrent={first + offset === current}
          isTarget={first + offset === target.value && cursor.moving.value !== null}
          isRenaming={first + offset === current && cursor.isRenaming.value}
          onRenamed={() => {
            cursor.isRenaming.value = false;
            scroller.current?.focus();
          }}
        />
      ))}
      {rowCount === 0 && <p>Nothing is listed</p>}
    </div>
  );
}
