// The fort's hills.

export const spacing = 5;
/** How many squares there are from the middle to an edge. */
const reach = 24;

/** Rolling hills, which flatten toward the valley where players arrive. */
function heightOfCorner(x: number, z: number): number {
  const hills =
    4.5 * Math.sin(x / 23 + 0.6) * Math.cos(z / 27 - 0.4) + 1.6 * Math.sin(x / 11 + z / 14) + Math.hypot(x, z) / 16;
  const share = Math.min(Math.max((Math.hypot(x / 1.3, z + 4) - 15) / 30, 0), 1);
  return Math.round(10 * hills * share * share * (3 - 2 * share)) / 10;
}

const lines = Array.from({ length: 2 * reach + 1 }, (_, index) => (index - reach) * spacing);

export const heights = lines.map((z) => lines.map((x) => heightOfCorner(x, z)));

/** Each square is two triangles, parted from its low corner to its high one. */
export function groundAt(x: number, z: number): number {
  const [left, near] = [Math.floor(x / spacing), Math.floor(z / spacing)];
  const [across, along] = [x / spacing - left, z / spacing - near];
  const corner = (right: number, far: number): number =>
    heightOfCorner((left + right) * spacing, (near + far) * spacing);
  const middle = across > along ? corner(1, 0) : corner(0, 1);
  return (
    corner(0, 0) + Math.max(across, along) * (middle - corner(0, 0)) + Math.min(across, along) * (corner(1, 1) - middle)
  );
}
