import { signal } from "@preact/signals";
import type { ExplorerRow } from "trowel";
import type { Session } from "../../session.ts";

/** The explorer's current row, and what the pointer and the keys do from there. */
export class Cursor {
  readonly index = signal(0);
  readonly isRenaming = signal(false);
  /** What is being dragged, or has been picked up by a key or a button, until it is given a group. */
  readonly moving = signal<ExplorerRow | null>(null);
  /** The selection as the explorer last left it. Any other was made in the world, and is to be shown. */
  ownSelection: unknown;
  private anchor = 0;

  constructor(private readonly session: Session) {}

  get row(): ExplorerRow | undefined {
    return this.rowAt(this.index.value);
  }

  rowAt(index: number): ExplorerRow | undefined {
    return this.session.client.explorer.rows(index, 1)[0];
  }

  /** Goes to a row without selecting it. */
  jumpTo(index: number): void {
    this.index.value = Math.max(Math.min(index, this.session.client.explorer.state().rowCount - 1), 0);
  }

  /** Goes to a row and selects it: with Shift all the way from the last, and with Control as well as the rest. */
  choose(index: number, { shiftKey, ctrlKey, metaKey }: Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey">): void {
    this.jumpTo(index);
    const { row } = this;
    if (row === undefined) {
      return;
    }
    this.anchor = shiftKey ? this.anchor : this.index.value;
    this.session.act((client) =>
      shiftKey
        ? client.explorer.selectRows(this.anchor, this.index.value)
        : client.explorer.select(row, ctrlKey || metaKey),
    );
    this.ownSelection = this.session.client.selection();
  }

  /** Shows the selection, if it was not made here. */
  followSelection(): void {
    if (this.ownSelection !== this.session.client.selection()) {
      this.ownSelection = this.session.client.selection();
      this.session.act((client) => this.jumpTo(client.explorer.revealSelection() ?? this.index.peek()));
      this.anchor = this.index.peek();
    }
  }

  /** Puts what is moving into the group of a row, or of the object there. With no row it goes to the top. */
  dropOn(row: ExplorerRow | undefined): void {
    const moving = this.moving.value;
    this.moving.value = null;
    const into = row?.group || (row && this.session.client.world.groups(row.id).at(-1)?.group) || 0;
    if (moving !== null && (into === 0 || into !== moving.group)) {
      this.session.work("Regrouping", (client) => client.explorer.move(moving, into), moving.count);
    }
  }

  startRenaming(): void {
    this.isRenaming.value = this.row?.isPiece === false;
  }

  /** False for a key that the explorer has no use for. */
  press(event: KeyboardEvent, pageRows: number): boolean {
    const { row } = this;
    const at = this.index.value;
    const places: Record<string, number> = {
      ArrowUp: at - 1,
      ArrowDown: at + 1,
      PageUp: at - pageRows,
      PageDown: at + pageRows,
      Home: 0,
      End: Number.MAX_SAFE_INTEGER,
    };
    const place = places[event.key];
    if (place !== undefined) {
      this.walkTo(place, event);
      return true;
    }
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && event.key !== " ";
    const action = row === undefined || isShortcut ? undefined : this.actionsOn(row, event)[event.code];
    action?.();
    return action !== undefined;
  }

  /** Passing a huge group must not load it, and nor must looking for a group change what is being moved. */
  private walkTo(index: number, event: KeyboardEvent): void {
    this.jumpTo(index);
    if (!event.ctrlKey && !event.metaKey && this.moving.value === null && this.row?.isWhole) {
      this.choose(this.index.value, event);
    }
  }

  private actionsOn(row: ExplorerRow, event: KeyboardEvent): Record<string, (() => void) | undefined> {
    const at = this.index.value;
    const setOpen = (isOpen: boolean): void => this.session.act((client) => client.explorer.setOpen(row.group, isOpen));
    const confirm = (): void => (this.moving.value === null ? this.choose(at, event) : this.dropOn(row));
    const setMoving = (moving: ExplorerRow | null) => (): void => {
      this.moving.value = moving;
    };
    return {
      ArrowRight: () => (row.isOpen ? this.walkTo(at + 1, event) : setOpen(true)),
      ArrowLeft: () =>
        row.isOpen ? setOpen(false) : this.walkTo(this.session.client.explorer.parentRow(at) ?? at, event),
      Enter: confirm,
      Space: confirm,
      KeyH: () => this.session.act((client) => client.explorer.setHidden(row, !row.isHidden)),
      KeyL: () => this.session.act((client) => client.explorer.setLocked(row, !row.isLocked)),
      KeyM: setMoving(row),
      Escape: this.moving.value === null ? undefined : setMoving(null),
    };
  }
}
