// A large group of buttons is one stop for Tab, and the arrow keys go through it.

interface Handlers {
  onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void;
  onClick(event: MouseEvent): void;
}

/** For the group, which is a grid or one row. Give each of its buttons but one a `tabIndex` of -1. */
export const roving: Handlers = {
  onKeyDown(event) {
    const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
    const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const step = steps[event.key];
    if (step !== undefined && event.target instanceof HTMLButtonElement) {
      const buttons = [...event.currentTarget.querySelectorAll("button")];
      buttons[buttons.indexOf(event.target) + step]?.focus();
      event.preventDefault();
      event.stopPropagation();
    }
  },
  onClick({ detail, target }) {
    // After a click with the pointer, the arrows go on nudging.
    if (detail > 0 && target instanceof HTMLButtonElement) {
      target.blur();
    }
  },
};
