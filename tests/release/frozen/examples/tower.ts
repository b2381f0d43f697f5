// A bot that builds a round tower through `trowel run`, asking where each brick would rest.
//
//     node tower.ts path/to/trowel tower.world
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [program = "trowel", world = "tower.world"] = process.argv.slice(2);
const courses = 16;
const bricksInCourse = 12;
const radius = 7;

const trowel = spawn(program, ["run", "--world", world], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: trowel.stdout })[Symbol.asyncIterator]();

async function ask<Answer>(op: string, fields: object): Promise<Answer> {
  trowel.stdin.write(`${JSON.stringify({ op, ...fields })}\n`);
  const answer = JSON.parse((await answers.next()).value ?? '{"error":"trowel has stopped"}');
  if (!answer.ok) {
    throw new Error(`${op}: ${answer.error ?? answer.detail}`);
  }
  return answer;
}

/** Drops a brick from the sky, facing the middle, and gives the height of its top. */
async function lay(angle: number): Promise<number> {
  const sky = 100;
  const { id } = await ask<{ id: number }>("place_part", {
    position: [radius * Math.sin(angle), sky, radius * Math.cos(angle)],
    rotation: [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)],
    size: [3.2, 1.5, 1.5],
    material: "brick",
    color: "#b5654a",
  });
  const fall = { id, offset: [0, -sky, 0], stop_at_contact: true };
  const { distance } = await ask<{ distance: number }>("translate", fall);
  return sky - distance + 0.75;
}

let height = 0;
for (let course = 0; course < courses; ++course) {
  for (let brick = 0; brick < bricksInCourse; ++brick) {
    height = await lay((2 * Math.PI * (brick + course / 2)) / bricksInCourse);
  }
}
const { parts } = await ask<{ parts: number }>("stats", {});
console.log(`${parts} bricks, ${height.toFixed(1)} high`);
trowel.stdin.end();
