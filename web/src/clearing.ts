import { signal } from "@preact/signals";

/** The part of the screen that lies between the panels. */
export const clearing = signal(new DOMRect(0, 0, innerWidth, innerHeight));
