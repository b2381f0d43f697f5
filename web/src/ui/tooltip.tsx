import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Tip {
  owner: HTMLElement;
  /** Null if the keyboard's focus brought it up. */
  pointer: { x: number; y: number } | null;
}

const screenMargin = 6;
const gap = 8;
/** About as much as the cursor covers. */
const cursor = { width: 12, height: 14 };

/** Mounted once. It names whatever has `data-tip`, with its `data-keys`, under the pointer or the keyboard's focus. */
export function Tooltip(): JSX.Element | null {
  const [tip, setTip] = useState<Tip | null>(null);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => listenForTips(setTip), []);
  useEffect(() => (tip === null ? undefined : watchOwner(tip, setTip)), [tip]);
  useLayoutEffect(() => {
    if (tip !== null && box.current !== null) {
      place(box.current, tip);
    }
  }, [tip]);
  if (!tip?.owner.dataset.tip) {
    return null;
  }
  const { tip: name, keys } = tip.owner.dataset;
  return (
    <div ref={box} class="tooltip" role="tooltip" popover="manual">
      {name}
      {keys && <kbd>{keys}</kbd>}
    </div>
  );
}

function tipFor(target: EventTarget | null, pointer: Tip["pointer"]): Tip | null {
  const owner = target instanceof Element ? target.closest<HTMLElement>("[data-tip]") : null;
  return owner && { owner, pointer };
}

/** Answers with how to stop. */
function listenForTips(setTip: (change: Tip | null | ((tip: Tip | null) => Tip | null)) => void): () => void {
  const listening = new AbortController();
  const on = <Type extends keyof DocumentEventMap>(type: Type, listener: (event: DocumentEventMap[Type]) => void) =>
    document.addEventListener(type, listener, { capture: true, passive: true, signal: listening.signal });
  const follow = ({ target, pointerType, buttons, clientX, clientY }: PointerEvent): void =>
    setTip(pointerType === "touch" || buttons !== 0 ? null : tipFor(target, { x: clientX, y: clientY }));

  on("pointerover", follow);
  on("pointermove", follow);
  on("pointerdown", () => setTip(null));
  on("pointerout", ({ relatedTarget }) => relatedTarget === null && setTip(null));
  on("focusin", ({ target }) => (target as Element).matches(":focus-visible") && setTip(tipFor(target, null)));
  on("focusout", () => setTip((tip) => (tip?.pointer ? tip : null)));
  on("keydown", ({ key }) => key === "Escape" && setTip(null));
  // Taking the focus may scroll its owner into view, and the tip has to go along.
  on("scroll", () => setTip((tip) => tip && { ...tip }));
  return () => listening.abort();
}

/** No event tells that the owner has gone, or that it has new words. Answers with how to stop. */
function watchOwner(tip: Tip, setTip: (tip: Tip | null) => void): () => void {
  const observer = new MutationObserver((records) => {
    if (!tip.owner.isConnected) {
      setTip(null);
    } else if (records.some(({ type }) => type === "attributes")) {
      setTip({ ...tip });
    }
  });
  observer.observe(document.body, { subtree: true, childList: true });
  observer.observe(tip.owner, { attributeFilter: ["data-tip", "data-keys"] });
  return () => observer.disconnect();
}

/** Below the cursor or the owner, or above it where there is no room. */
function place(box: HTMLElement, { owner, pointer }: Tip): void {
  // As a popover it lies over everything, dialogs too.
  box.togglePopover(true);
  const { width, height } = box.getBoundingClientRect();
  const anchor = pointer
    ? new DOMRect(pointer.x, pointer.y, cursor.width, cursor.height)
    : owner.getBoundingClientRect();
  const left = pointer ? anchor.right : anchor.x + (anchor.width - width) / 2;
  const fitsBelow = anchor.bottom + gap + height + screenMargin <= innerHeight;
  const top = fitsBelow ? anchor.bottom + gap : anchor.top - gap - height;
  box.style.translate = `${onScreen(left, width, innerWidth)}px ${onScreen(top, height, innerHeight)}px`;
}

function onScreen(start: number, length: number, screenLength: number): number {
  return Math.round(Math.max(screenMargin, Math.min(start, screenLength - screenMargin - length)));
}
