// Measures the page while it holds a town of a million, and prints figures for page.cpp: node page-million.js WORLD
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { serve } from "../tests/support/program.js";
import { circle, eachFrameOf, finishLoading, keepPicture, lookFrom, signIn, withTab } from "./page-meter.js";

const world = process.argv[2];
const views = {
  all: [0, 3000, 3300, 0, 0, 0],
  above: [0, 4000, 1, 0, 0, 0],
  district: [0, 400, 500, 0, 0, 0],
  house: [16, 70, 56, 16, 0, 16],
  rooftops: [0, 30, 100, 0, 10, 0],
  corner: [1500, 120, 1500, 1200, 0, 1200],
};

async function fly(tab) {
  await lookFrom(tab, [0, 90, 1400, 0, 0, 1250]);
  await finishLoading(tab);
  await tab.page.keyboard.down("w");
  const figures = await eachFrameOf(tab, () => tab.page.waitForTimeout(8000));
  await tab.page.keyboard.up("w");
  return figures;
}

await withTab(async (run, tab) => {
  writeFileSync(join(dirname(world), "game.toml"), "[network]\ninterest_radius = 8000\n");
  const server = await serve(run, world, { game: dirname(world) });
  await signIn(tab, server);
  const start = performance.now();
  await tab.page.goto(`${server.url}#view=${views.all}`);
  await tab.page.getByText("Saved", { exact: true }).waitFor({ timeout: 300_000 });
  await finishLoading(tab);
  await tab.shows("1,000,000 parts");
  console.log(`load: ${(performance.now() - start) / 1000 - 1}`);

  const frames = [];
  for (const [name, view] of Object.entries(views)) {
    await lookFrom(tab, view);
    await finishLoading(tab);
    await keepPicture(tab, `million-${name}`);
    frames.push(await circle(tab, [640, 400], "right"));
  }
  const flying = await fly(tab);
  const most = (figure) => Math.max(...[...frames, flying].map(figure));
  console.log(`overview: ${frames[0].milliseconds}`);
  console.log(`orbit: ${Math.max(...frames.map(({ milliseconds }) => milliseconds))}`);
  console.log(`fly: ${flying.milliseconds}`);
  console.log(`calls: ${most(({ calls }) => calls)}`);
  console.log(`triangles: ${most(({ triangles }) => triangles) / 1e6}`);
  console.log(`with_shadows: ${most(({ triangles, shadowTriangles }) => triangles + shadowTriangles) / 1e6}`);
});
