import type { JSX } from "preact";
import type { Shape } from "trowel";

interface ShapeChoice {
  shape: Shape;
  label: string;
  /** Otherwise it is a shape that the type "block" can take. */
  isType: boolean;
  /** An outline in a square of 24. */
  path: string;
}

/** In the order of their number keys. */
export const shapes: readonly ShapeChoice[] = [
  { shape: "block", label: "Block", isType: true, path: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9" },
  { shape: "ball", label: "Ball", isType: false, path: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M3 12c3 4.5 15 4.5 18 0" },
  {
    shape: "cylinder",
    label: "Cylinder",
    isType: false,
    path: "M7 5a3.5 7 0 1 0 0 14A3.5 7 0 1 0 7 5h10a3.5 7 0 0 1 0 14H7",
  },
  { shape: "wedge", label: "Wedge", isType: true, path: "M2 16l8 4.5 11-3V7.5L13 3zM10 20.5l11-13" },
  { shape: "corner_wedge", label: "Corner wedge", isType: true, path: "M3 16.5l9 4.5 8-4.5V3zM12 21l8-18" },
  { shape: "truss", label: "Truss", isType: true, path: "M7 3h10v18H7zM7 12h10M7 3l10 9-10 9" },
];

export function ShapeIcon({ path }: { path: string }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-linejoin="round" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
