// One seeded sequence of aims, drags and edits, for every build and binding to agree on.

export const game = `
[ground]
spacing = 16
heights = [[0, 1, 2, 1], [1, 3, 0, 2], [2, 0, 1, 3], [0, 2, 1, 0]]
[pieces.wall]
slot = "wall"
[pieces.hut]
footprint = [2, 1]
grounded = true
`;

export function seededSteps(count) {
  let state = 7;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const between = (low, high) => Math.round((low + next() * (high - low)) * 1024) / 1024;
  const oneOf = (list) => list[Math.floor(next() * list.length)];
  return Array.from({ length: count }, (_, index) => {
    const action = oneOf(["part", "part", "part", "piece", "turn", "drag", "drag", "demolish"]);
    return {
      action,
      name: oneOf(action === "piece" ? ["wall", "hut"] : ["block", "ball", "cylinder", "wedge", "corner_wedge"]),
      origin: [between(-15, 15), action === "turn" ? 5 : 60, between(-15, 15)],
      direction: [between(-0.1, 0.1), -1, between(-0.1, 0.1)],
      vector: [between(0.5, 3), between(0.5, 3), between(0.5, 3)],
      number: 1 + Math.floor((next() * index) / 2.5),
    };
  });
}

/** As Sequence.cs reads it. */
export function lineOf({ action, name, origin, direction, vector, number }) {
  return [action, name, ...origin, ...direction, ...vector, number].join(" ");
}

/** Plays a step by a function that answers script operations. */
export async function play({ action, name, origin, direction, vector, number: id }, ask) {
  if (action === "part") {
    const { position, rotation } = await ask({ op: "aim_part", origin, direction, shape: name, size: vector });
    return position && ask({ op: "place_part", position, rotation, shape: name, size: vector });
  }
  if (action === "piece") {
    const { cell, turns } = await ask({ op: "aim_piece", origin, direction, piece: name, turns: id % 4 });
    return cell && ask({ op: "place", piece: name, cell, turns });
  }
  if (action === "drag") {
    const { offset } = await ask({ op: "drag", id, grab: vector, origin, direction });
    return offset && ask({ op: "translate", id, offset });
  }
  return ask(
    action === "turn"
      ? { op: "turn", id, axis: vector, degrees: 15 * (id % 24), pivot: origin }
      : { op: "demolish", id },
  );
}
