// Prints the fort's game file. Its pieces come in three grades of one shape, so they are written once, here.

import { heights, spacing } from "./land.ts";
import { props, teamColors } from "./props.ts";
import { structure } from "./structure.ts";

const settings = `# Gather, build a fort that stands, and bring the other team's down.
name = "Fort"
welcome = """
Join a team at one of the two flags. Chop trees and quarry boulders, then place a Hearth to claim some land, and build on \\
foundations round it. Pieces need support, and Upgrade turns timber to stone. \\
To see why that matters, fire the catapult at the old tower."""

[grid]
cell_size = 3

[character]
spawn = [0, 0, 14]
max_slope = 50

[parts]
allowed = false

[rules]
script = "rules.lua"
payer = "team"
storage = "team"
reach = 14
refund = 0.5
max_pieces = 50000
max_pieces_per_player = 5000

[start]
wood = 200
stone = 60

[lines]
no-resource = "You need more"

[teams]
red = { color = "${teamColors.red}" }
blue = { color = "${teamColors.blue}" }

[verbs]
join_red = { label = "Join the red team", who = "anyone" }
join_blue = { label = "Join the blue team", who = "anyone" }
cut_wood = { label = "Chop", who = "anyone" }
quarry = { label = "Quarry", who = "anyone" }
fire = { label = "Fire, for 3 stone" }
turn_left = { label = "Turn left" }
turn_right = { label = "Turn right" }
range = { label = "Change the range" }

[traits.ready_at]
seen_by = "nobody"

# Timber reaches furthest out over nothing. Stone builds higher, and granite higher still.
[support]
timber = { strength = 100, loss_up = 15, loss_across = 20 }
stone = { strength = 160, loss_up = 15, loss_across = 45 }
granite = { strength = 240, loss_up = 15, loss_across = 55 }

[ground]
color = "#7fa35c"
max_burial = 1
spacing = ${spacing}`;

function inline(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(inline).join(", ")}]`;
  }
  if (typeof value === "object" && value !== null) {
    return `{ ${Object.entries(value)
      .map(([key, each]) => `${key} = ${inline(each)}`)
      .join(", ")} }`;
  }
  return JSON.stringify(typeof value === "number" ? Number(value.toFixed(6)) : value);
}

/** A list of tables or of rows takes a line for each. */
function line([key, value]: [string, unknown]): string {
  const isLong = Array.isArray(value) && typeof value[0] === "object";
  return `${key} = ${isLong ? `[\n${value.map((each) => `  ${inline(each)},\n`).join("")}]` : inline(value)}`;
}

console.log(settings);
console.log(line(["heights", heights]));
for (const [name, keys] of Object.entries({ ...structure(), ...props() })) {
  console.log([`\n[pieces.${name}]`, ...Object.entries(keys).map(line)].join("\n"));
}
