import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { WorldView } from "trowel/three";
import { type PreviewScene, Showcase } from "../scene/showcase.ts";

/**
 * Shows an scene in the element that is given the ref. Whenever one of `inputs` changes, `update` tells the scene,
 * and it is drawn again.
 */
export function useShowcase(
  world: WorldView,
  previewScene: PreviewScene,
  update: () => void,
  inputs: unknown[],
): RefObject<HTMLDivElement | null> {
  const holder = useRef<HTMLDivElement>(null);
  const showcase = useRef<Showcase | null>(null);
  useEffect(() => {
    const opened = holder.current && new Showcase(world, holder.current, previewScene);
    showcase.current = opened;
    return () => opened?.close();
  }, [world, previewScene]);
  useEffect(() => {
    update();
    showcase.current?.wake();
  }, [previewScene, ...inputs]);
  return holder;
}
