import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Holds one of the package's elements. `update` is called at each render, and once more when the element has left. */
export function Mounted({ element, update }: { element: HTMLElement; update?(): void }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(element);
    return () => {
      element.remove();
      update?.();
    };
  }, [element]);
  useLayoutEffect(() => void update?.());
  return <div ref={holder} class="mounted" />;
}
