// What the benchmarks of the page share.
import { launch, Tab } from "../tests/support/browser.js";

export const viewport = { width: 1280, height: 720 };

/** Runs in the page. Every call is made, but draws nothing unless `reallyDraws` is set: software WebGL is slow. */
export function countDraws() {
  const context = WebGL2RenderingContext.prototype;
  window.drawn = { frames: 0, calls: 0, instances: 0, triangles: 0, shadowTriangles: 0 };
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
        window.drawn[isShadowPass ? "shadowTriangles" : "triangles"] +=
          (given[countAt] / 3) * (given[instancesAt] ?? 1);
        lastFrame = document.timeline.currentTime;
      }
      given[countAt] = window.reallyDraws ? given[countAt] : 0;
      original.apply(this, given);
    };
  }
}

/** Script time is the processor's, on the page's own thread. */
export async function totalsOf(tab, action) {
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
export async function eachFrameOf(tab, action) {
  const totals = await totalsOf(tab, action);
  return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / totals.frames]));
}

/** Round and round with a button down. The first laps only warm the compiler up. */
export async function circle(tab, [x, y], button) {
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

export async function lookFrom(tab, view) {
  await tab.page.evaluate((hash) => location.assign(hash), `#view=${view}`);
  await tab.settle();
}

/** As the page has no other way of telling, this waits until it has uploaded nothing for a second. */
export async function finishLoading(tab) {
  for (let uploaded = -1; uploaded !== (await tab.meter()).uploadedBytes; ) {
    uploaded = (await tab.meter()).uploadedBytes;
    await tab.page.waitForTimeout(1000);
  }
}

/** Calls `measure(run, tab)` with a blank tab. What is started for `run` ends afterwards. */
export async function withTab(measure) {
  const endings = [];
  const run = { after: (ending) => endings.unshift(ending) };
  try {
    const browser = await launch();
    run.after(() => browser.close());
    const tab = await Tab.blank(run, browser, { viewport });
    await tab.page.addInitScript(countDraws);
    await measure(run, tab);
  } finally {
    for (const ending of endings) {
      await ending();
    }
  }
}

export async function signIn(tab, server) {
  const [name, value] = (await server.cookieOf()).split("=");
  await tab.page.context().addCookies([{ name, value, url: server.url }]);
}

/** Really draws a frame, if screenshots are being kept. */
export async function keepPicture(tab, name) {
  if (process.env.TROWEL_SCREENSHOTS) {
    await tab.page.evaluate(() => Object.assign(window, { reallyDraws: true }) && null);
    await tab.page.setViewportSize({ ...viewport, height: viewport.height + 1 });
    await tab.keepScreenshot(name);
    await tab.page.evaluate(() => Object.assign(window, { reallyDraws: false }) && null);
    await tab.page.setViewportSize(viewport);
  }
}
