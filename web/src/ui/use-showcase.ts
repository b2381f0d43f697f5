import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { WorldView } from "trowel/three";
import { type Exhibit, Showcase } from "../scene/showcase.ts";

/**
 * Shows an exhibit in the element that is given the ref. Whenever one of `inputs` changes, `update` tells the exhibit,
 * and it is drawn again.
 */
export function useShowcase(
  world: WorldView,
  exhibit: Exhibit,
  update: () => void,
  inputs: unknown[],
): RefObject<HTMLDivElement | null> {
  const holder = useRef<HTMLDivElement>(null);
  const showcase = useRef<Showcase | null>(null);
  useEffect(() => {
    const opened = holder.current && new Showcase(world, holder.current, exhibit);
    showcase.current = opened;
    return () => opened?.close();
  }, [world, exhibit]);
  useEffect(() => {
    update();
    showcase.current?.wake();
  }, [exhibit, ...inputs]);
  return holder;
}
