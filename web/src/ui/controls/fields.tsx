import { ChevronDown } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { useIsInView } from "../use-is-in-view.ts";

/** A panel's contents, which scroll, with a sign while there is more below. */
export function Fields({ children }: { children: ComponentChildren }): JSX.Element {
  const end = useRef<HTMLSpanElement>(null);
  const isAtEnd = useIsInView(end) ?? true;
  const scrollOn = (): void => {
    const scroller = end.current?.parentElement;
    scroller?.scrollBy({ top: scroller.clientHeight / 2, behavior: "smooth" });
  };
  return (
    <>
      <div class="fields">
        {children}
        <span ref={end} class="end" />
      </div>
      {!isAtEnd && (
        <button type="button" class="more-below" tabIndex={-1} data-repeats onClick={scrollOn}>
          More below <ChevronDown />
        </button>
      )}
    </>
  );
}
