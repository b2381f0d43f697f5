import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clearing } from "../clearing.ts";

/** An empty cell of the layout, which measures the room between the panels. */
export function Clearing(): JSX.Element {
  const cell = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      clearing.value = cell.current?.getBoundingClientRect() ?? clearing.value;
    });
    if (cell.current !== null) {
      observer.observe(cell.current);
    }
    return () => observer.disconnect();
  }, []);
  return <div ref={cell} class="clearing" />;
}
