import { useEffect, useState } from "preact/hooks";
import type { Drawing } from "trowel";
import type { Stage } from "../scene/stage.ts";

/** A data address, once the drawing's models have loaded. `draw` is called whenever one of `inputs` has changed. */
export function usePicture(stage: Stage, draw: () => Drawing | null, inputs: unknown[]): string | null {
  const [picture, setPicture] = useState<string | null>(null);
  const [fault, setFault] = useState<unknown>(null);
  useEffect(() => {
    let drawing = draw();
    setPicture(null);
    if (drawing !== null) {
      stage.world.pictureOf(drawing).then((taken) => drawing && setPicture(taken), setFault);
    }
    return () => {
      drawing = null;
    };
  }, inputs);
  // Only what is thrown while rendering reaches the panel's boundary.
  if (fault !== null) {
    throw fault;
  }
  return picture;
}
