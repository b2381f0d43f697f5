import { Color, type ColorRepresentation, NoBlending, NormalBlending, Vector4 } from "three";

/** What is laid over an object's own colour, to show its state. */
export interface Marking {
  /** Markings of one name are alike. */
  name: string;
  /** A colour, and how much of it, over the faces. */
  wash: Vector4;
  /** The same along the edges. */
  outline: Vector4;
  outlinePixels: number;
  /** Opacity is kept between these. */
  opacity: [least: number, most: number];
  isGhost: boolean;
  /** Whether the height cut takes from it. */
  isCut: boolean;
}

function tint(color: ColorRepresentation, amount: number): Vector4 {
  return new Vector4(...new Color(color), amount);
}

export const plain: Marking = {
  name: "plain",
  wash: tint("#000", 0),
  outline: tint("#000", 0.3),
  outlinePixels: 1,
  opacity: [0, 1],
  isGhost: false,
  isCut: true,
};

/** For what is shown outside the world, in a preview or a picture. */
export const sample: Marking = { ...plain, name: "sample", isCut: false };

export const selected: Marking = {
  name: "selected",
  wash: tint("#2f9bff", 0.04),
  outline: tint("#2fb4ff", 1),
  outlinePixels: 2.4,
  opacity: [0.2, 1],
  isGhost: false,
  isCut: true,
};

/** For the colliders that are shown over their pieces. */
export const collider: Marking = {
  name: "collider",
  wash: tint("#000", 0),
  outline: tint("#7dffc0", 1),
  outlinePixels: 1.2,
  opacity: [0.25, 1],
  isGhost: true,
  isCut: true,
};

/** For the colours of support, which are shown over their pieces. */
export const support: Marking = { ...collider, name: "support", outline: tint("#000", 0.5), outlinePixels: 1 };

/** For the pieces that an edit would bring down. */
export const collapsing: Marking = {
  name: "collapsing",
  wash: tint("#ff6a00", 0.7),
  outline: tint("#ffd0a0", 1),
  outlinePixels: 1.2,
  opacity: [0.75, 0.75],
  isGhost: true,
  isCut: true,
};

/** For the objects that a rollback would take away. */
export const going: Marking = {
  ...collapsing,
  name: "going",
  wash: tint("#e81414", 0.96),
  outline: tint("#ffb0a8", 1),
  opacity: [0.92, 0.92],
};

/** Without a colour, the ghost keeps its own. */
export function ghostMarking(color: number | null): Marking {
  return {
    name: `ghost ${color}`,
    wash: color === null ? tint("#fff", 0.08) : tint(color, 0.62),
    outline: tint(new Color(color ?? "#fff").lerp(new Color("#fff"), 0.4), 1),
    outlinePixels: color === null ? 1.8 : 1.2,
    opacity: [0.3, color === null ? 0.62 : 0.72],
    isGhost: true,
    isCut: false,
  };
}

/** How a material that shows the marking is blended. */
export function blendingOf(marking: Marking, translucent: boolean): Record<string, boolean | number> {
  const transparent = translucent || marking.isGhost;
  return {
    transparent,
    // Left at its default, this would make three.js compile a second program for what is opaque.
    blending: transparent ? NormalBlending : NoBlending,
    // A ghost of many parts would be a tangle if the far ones showed through.
    depthWrite: !translucent || marking.isGhost,
    // The ghost of a piece that is aimed at lies just where that piece does.
    polygonOffset: marking.isGhost,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  };
}
