// Measures the page with some of a kit's models, and prints figures for page.cpp: node kit.js FOLDER COUNT
import { readFileSync } from "node:fs";
import { launch, Tab } from "../tests/support/browser.js";
import { gameOfKit } from "../tests/support/kits.js";
import { scratch, serve } from "../tests/support/program.js";

/** Of all the browser's processes, with shared pages counted once. Software WebGL keeps its textures there too. */
async function mebibytesOf(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const kibibytesOf = ({ id }) => Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/^Pss:\s+(\d+)/m)[1]);
  return processInfo.reduce((sum, each) => sum + kibibytesOf(each), 0) / 1024;
}

/** Runs in the page. */
function hasEveryPictureInView() {
  const shelf = document.querySelector('[aria-label="Palette"]');
  const isInView = (picture) => picture.getBoundingClientRect().top < shelf.getBoundingClientRect().bottom;
  return shelf !== null && ![...shelf.querySelectorAll("span.thumbnail")].some(isInView);
}

const endings = [];
const run = { after: (ending) => endings.unshift(ending) };
try {
  const browser = await launch();
  run.after(() => browser.close());
  const game = gameOfKit(run, process.argv[2], Number(process.argv[3]));
  const server = await serve(run, scratch(run, "kit.world"), { game });
  const start = performance.now();
  const tab = await Tab.open(run, browser, server, { viewport: { width: 1280, height: 720 } });
  await tab.page.keyboard.press("b");
  await tab.page.waitForFunction(hasEveryPictureInView);
  console.log(`open: ${(performance.now() - start) / 1000}`);
  console.log(`memory: ${await mebibytesOf(browser)}`);
} finally {
  for (const ending of endings) {
    await ending();
  }
}
