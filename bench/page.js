// Measures the page on a saved town, and prints figures for page.cpp: node page.js WORLD PART_COUNT
import { launch, Tab } from "../tests/support/browser.js";
import { serve } from "../tests/support/program.js";

const [world, partCount] = [process.argv[2], Number(process.argv[3])];
const plot = 32;
const halfWidth = (Math.ceil(Math.sqrt(partCount / 110)) * plot) / 2;
const viewport = { width: 1280, height: 720 };

/** Runs in the page. Every call is made, but draws nothing: software WebGL would take seconds over a frame. */
function countDrawsInsteadOfDrawing() {
  const context = WebGL2RenderingContext.prototype;
  window.drawn = { frames: 0, calls: 0, instances: 0 };
  let lastFrame = null;
  let isShadowPass = false;
  const { bindFramebuffer } = context;
  context.bindFramebuffer = function (target, framebuffer) {
    isShadowPass = framebuffer !== null;
    bindFramebuffer.call(this, target, framebuffer);
  };
  for (const [method, countAt, instancesAt] of [
    ["drawArrays", 2],
    ["drawElements", 1],
    ["drawArraysInstanced", 2, 3],
    ["drawElementsInstanced", 1, 4],
  ]) {
    const original = context[method];
    context[method] = function (...given) {
      if (this.canvas.parentElement === document.body) {
        window.drawn.frames += lastFrame === document.timeline.currentTime ? 0 : 1;
        window.drawn.calls += 1;
        window.drawn.instances += isShadowPass ? 0 : (given[instancesAt] ?? 0);
        lastFrame = document.timeline.currentTime;
      }
      given[countAt] = 0;
      original.apply(this, given);
    };
  }
}

/** Script time is the processor's, on the page's own thread. */
async function totalsOf(tab, action) {
  const devTools = await tab.page.context().newCDPSession(tab.page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    const milliseconds = 1000 * metrics.find(({ name }) => name === "ScriptDuration").value;
    return { milliseconds, ...(await tab.page.evaluate(() => window.drawn)) };
  };
  const before = await read();
  await action();
  const after = await read();
  await devTools.detach();
  return Object.fromEntries(Object.keys(after).map((name) => [name, after[name] - before[name]]));
}

/** For each frame that is drawn during the action. */
async function eachFrameOf(tab, action) {
  const totals = await totalsOf(tab, action);
  return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / totals.frames]));
}

/** Round and round with a button down. The first laps only warm the compiler up. */
async function circle(tab, [x, y], button) {
  const lap = async () => {
    for (let step = 0; step < 100; ++step) {
      const angle = (step * Math.PI) / 50;
      await tab.page.mouse.move(x + 150 * Math.sin(angle), y + 20 * (Math.cos(angle) - 1));
    }
  };
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.down({ button });
  await lap();
  await lap();
  const figures = await eachFrameOf(tab, lap);
  await tab.page.mouse.up({ button });
  return figures;
}

async function lookFrom(tab, view) {
  await tab.page.evaluate((hash) => location.assign(hash), `#view=${view}`);
  await tab.settle();
}

/** As the page has no other way of telling, this waits until it has uploaded nothing for a second. */
async function finishLoading(tab) {
  for (let uploaded = -1; uploaded !== (await tab.meter()).uploadedBytes; ) {
    uploaded = (await tab.meter()).uploadedBytes;
    await tab.page.waitForTimeout(1000);
  }
}

async function measure(tab, server) {
  const start = performance.now();
  await tab.page.goto(`${server.url}#view=${[0, 2 * halfWidth, 2.2 * halfWidth, 0, 0, 0]}`);
  await tab.shows("Saved");
  await finishLoading(tab);
  console.log(`load: ${(performance.now() - start) / 1000 - 1}`);

  const orbit = await circle(tab, [640, 300], "right");
  console.log(`orbit: ${orbit.milliseconds} ${orbit.instances < partCount ? 1 : 0} 1`);
  console.log(`calls: ${orbit.calls}`);

  // Houses stand on odd or on even multiples of half a plot.
  const house = (halfWidth - plot / 2) % plot;
  await lookFrom(tab, [house, 71, house + 40, house, 0, house]);
  await finishLoading(tab);
  const near = await eachFrameOf(tab, () => lookFrom(tab, [house, 70, house + 40, house, 0, house]));
  console.log(`whole: ${orbit.instances}`);
  console.log(`near: ${near.instances}`);

  await tab.drag(tab.pixelOf([house - 18, 0, house - 24]), tab.pixelOf([house + 15, 0, house + 14]));
  await tab.page.getByText(/^\d{2,} selected$/).waitFor();
  const drag = await circle(tab, tab.pixelOf([house, 8, house]), "left");
  console.log(`drag: ${drag.milliseconds}`);

  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.press("q");
  await tab.pointAt([house + plot / 2, 0, house]);
  await finishLoading(tab);
  const before = await tab.meter();
  await tab.click([house + plot / 2, 0, house]);
  await tab.shows(`${(partCount + 1).toLocaleString("en")} parts`, "Saved");
  console.log(`upload: ${((await tab.meter()).uploadedBytes - before.uploadedBytes) / 1024}`);
}

async function measureExplorer(tab) {
  await tab.tool("Select").click();
  await lookFrom(tab, [0, 2 * halfWidth, 2.2 * halfWidth, 0, 0, 0]);
  await finishLoading(tab);
  const opening = await totalsOf(tab, async () => {
    await tab.button("Explorer").click();
    await tab.page.getByRole("treeitem").first().waitFor();
  });
  console.log(`explorer: ${opening.milliseconds}`);

  const word = "cylinder";
  const typing = await totalsOf(tab, async () => {
    await tab.field("Search the explorer").pressSequentially(word, { delay: 100 });
    await tab.settle();
  });
  console.log(`search: ${typing.milliseconds / word.length}`);
  await tab.field("Search the explorer").fill("");
}

async function measureNight(tab, server) {
  const ids = Array.from({ length: 500 }, (_, index) => 1 + Math.floor((index * partCount) / 500));
  await server.run([
    { op: "set_properties", ids, light: { range: 16 } },
    { op: "set_time_of_day", hour: 23 },
  ]);
  await finishLoading(tab);
  const orbit = await circle(tab, [640, 300], "right");
  console.log(`night: ${orbit.milliseconds}`);
  console.log(`night_calls: ${orbit.calls}`);
}

const endings = [];
const run = { after: (ending) => endings.unshift(ending) };
try {
  const browser = await launch();
  run.after(() => browser.close());
  const server = await serve(run, world);
  const tab = await Tab.blank(run, browser, { viewport });
  const [name, value] = (await server.cookieOf()).split("=");
  await tab.page.context().addCookies([{ name, value, url: server.url }]);
  await tab.page.addInitScript(countDrawsInsteadOfDrawing);
  await measure(tab, server);
  await measureExplorer(tab);
  await measureNight(tab, server);
} finally {
  for (const ending of endings) {
    await ending();
  }
}
