// Builds elements. A child that is a string is always text, and never markup.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

function filled<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  setChildren(element, children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", ({ detail }) => {
    // With the focus from a pointer's click, the key that jumps would press it again.
    if (detail > 0) {
      made.blur();
    }
    onClick();
  });
  return made;
}

/** A child that stays is left where it is, so that it keeps the focus, and a press that is on it. */
export function setChildren(parent: Element, children: Child[]): void {
  const wanted = children.flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
  const staying = new Set<Node>(wanted);
  for (const old of [...parent.childNodes].filter((node) => !staying.has(node))) {
    old.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}

/** Puts an element at a pixel of its overlay. */
export function placed<Placed extends HTMLElement>(element: Placed, [x, y]: readonly [number, number]): Placed {
  element.style.setProperty("--x", `${x}px`);
  element.style.setProperty("--y", `${y}px`);
  return element;
}

/** Elements by what they show, so that each is built only when that has changed. */
export class ElementCache {
  private used = new Map<string, HTMLElement>();
  private unused = new Map<string, HTMLElement>();

  get(shown: unknown, build: () => HTMLElement): HTMLElement {
    const key = JSON.stringify(shown);
    const element = this.used.get(key) ?? this.unused.get(key) ?? build();
    this.used.set(key, element);
    return element;
  }

  /** Forgets those that nobody has asked for since the last call. */
  sweep(): void {
    [this.unused, this.used] = [this.used, new Map()];
  }
}
