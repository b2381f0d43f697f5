import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { PerspectiveCamera, Vector3 } from "three";
import { portsOfEndedTests } from "./program.js";

const fieldOfViewDegrees = 50;

export function launch(flags = []) {
  assert.ok(process.env.TROWEL_CHROMIUM, "TROWEL_CHROMIUM must name the browser; ./dev test sets it");
  const softwareWebGl = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({
    executablePath: process.env.TROWEL_CHROMIUM,
    args: [...softwareWebGl, "--disable-quic", ...flags],
  });
}

export function cameraOf({ eye, target }, { width, height }) {
  const camera = new PerspectiveCamera(fieldOfViewDegrees, width / height);
  camera.position.copy(eye);
  camera.lookAt(target);
  camera.updateMatrixWorld();
  return camera;
}

/** The pixel at which a point shows. */
export function project(point, view, { width, height }) {
  const camera = cameraOf(view, { width, height });
  const { x, y } = new Vector3(...point).project(camera);
  return [((x + 1) * width) / 2, ((1 - y) * height) / 2];
}

/** Runs in the page before its own scripts, and counts what they ask of WebGL. */
function meterWebGl() {
  const meter = { uploadedBytes: 0, draws: 0, builds: 0 };
  const watch = (method, note) => {
    const original = WebGL2RenderingContext.prototype[method];
    WebGL2RenderingContext.prototype[method] = function (...given) {
      note(given, this.canvas);
      return original.apply(this, given);
    };
  };
  for (const method of ["bufferData", "bufferSubData"]) {
    watch(method, (given) => {
      meter.uploadedBytes += given.find(ArrayBuffer.isView)?.byteLength ?? 0;
    });
  }
  for (const method of ["createBuffer", "createProgram", "createVertexArray"]) {
    watch(method, () => {
      meter.builds += 1;
    });
  }
  // Previews spin for as long as they show, so only the world's own draws count.
  watch("drawElementsInstanced", (_given, canvas) => {
    meter.draws += canvas.parentElement === document.body ? 1 : 0;
  });
  window.meter = meter;
}

/** One tab, used as a builder uses it: through the pointer, the keys and what is on screen. */
export class Tab {
  /** Signed in as the owner, or `as` another player. `view` is the eye and then the point it looks at. */
  static async open(test, browser, server, { as, view, ...options } = {}) {
    const tab = await Tab.blank(test, browser, options);
    const [name, value] = (await server.cookieOf(as)).split("=");
    await tab.page.context().addCookies([{ name, value, url: server.url }]);
    await tab.page.goto(view ? `${server.url}#view=${view}` : server.url);
    await tab.shows("Saved");
    return tab;
  }

  /** In a browser of its own. The test fails if its page throws or logs an error. Unless told otherwise, the player has
   * seen the first steps, and left the side panel folded. */
  static async blank(
    test,
    browser,
    {
      viewport = { width: 800, height: 560 },
      touch = false,
      isNewcomer = false,
      unfolded = isNewcomer,
      expectedFault,
      ...context
    } = {},
  ) {
    // Software WebGL takes its time by the pixel, so the tests draw a quarter of them unless somebody will look.
    const deviceScaleFactor = process.env.TROWEL_SCREENSHOTS ? 1 : 0.5;
    const page = await browser.newPage({ viewport, deviceScaleFactor, hasTouch: touch, isMobile: touch, ...context });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // The browser itself logs each attempt to reach a server that a test has killed, and each that is turned away.
      const isAtDoor =
        message.text().startsWith("WebSocket connection to") || /\/(join|room|import)$/.test(message.location().url);
      const isCutShort =
        message.text().includes("net::ERR_") && portsOfEndedTests.has(Number(URL.parse(message.location().url)?.port));
      if (message.type() === "error" && !isAtDoor && !isCutShort) {
        faults.push(message.text());
      }
    });
    test.after(async () => {
      await page.close();
      assert.deepEqual(
        faults.filter((fault) => !expectedFault?.test(fault)),
        [],
      );
    });
    page.setDefaultTimeout(90_000);
    await page.addInitScript(meterWebGl);
    if (!isNewcomer) {
      await page.addInitScript(() => localStorage.setItem("trowel welcome", '{"isSeen":true}'));
    }
    if (!unfolded) {
      await page.addInitScript(() => localStorage.setItem("trowel inspector", '{"isOpen":false}'));
    }
    return new Tab(page);
  }

  constructor(page) {
    this.page = page;
  }

  /** Opens a link, and picks a name. */
  async comeIn(link, name, view) {
    await this.page.goto(view ? `${link}${link.includes("#") ? "&" : "#"}view=${view}` : link);
    await this.field("Your name").fill(name);
    await this.button("Come in").click();
    await this.shows("Saved");
  }

  /** Waits until the page has drawn what it was last told. */
  async settle() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Waits until each text stands, whole, on the page. */
  async shows(...texts) {
    await this.settle();
    for (const text of texts) {
      await this.page.getByText(text, { exact: true }).waitFor();
    }
  }

  async status() {
    await this.settle();
    return this.page.locator("header").innerText();
  }

  /** Where the camera is, by the page's address. */
  view() {
    const numbers = new URL(this.page.url()).hash.split("=")[1].split(",").map(Number);
    return { eye: new Vector3().fromArray(numbers), target: new Vector3().fromArray(numbers, 3) };
  }

  /** The view once `action` has moved the camera, and it has come to rest. */
  async viewAfter(action) {
    const before = this.page.url();
    await action();
    await this.page.waitForURL((url) => url.href !== before);
    for (let draws = -1; draws !== (await this.meter()).draws; ) {
      draws = (await this.meter()).draws;
      // On a busy machine one frame can take longer than the wait.
      await this.settle();
      await this.page.waitForTimeout(400);
    }
    return this.view();
  }

  pixelOf(point) {
    return project(point, this.view(), this.page.viewportSize());
  }

  /** The pixel, once no passing message lies over it. How many are showing depends on the machine's speed. */
  async uncovered(pixel) {
    const isUncovered = ([x, y]) => !document.elementFromPoint(x, y)?.closest(".toast");
    if (!(await this.page.evaluate(isUncovered, pixel))) {
      await this.page.waitForFunction(isUncovered, pixel);
    }
    return pixel;
  }

  async pointAt(point, steps = 1) {
    await this.page.mouse.move(...(await this.uncovered(this.pixelOf(point))), { steps });
  }

  async click(point) {
    await this.page.mouse.click(...(await this.uncovered(this.pixelOf(point))));
  }

  async tap(point) {
    await this.page.touchscreen.tap(...(await this.uncovered(this.pixelOf(point))));
  }

  async doubleClick(point) {
    await this.page.mouse.dblclick(...(await this.uncovered(this.pixelOf(point))));
  }

  /** One finger, in steps. A browser that took the drag for scrolling would pass on only the first. */
  async swipe([fromX, fromY], [toX, toY]) {
    const devTools = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: fromX, y: fromY });
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", { x: fromX + (toX - fromX) * share, y: fromY + (toY - fromY) * share });
      await this.settle();
    }
    await touch("touchEnd");
  }

  /** Presses a button of the question that is open, which must have this title. */
  async answer(title, name) {
    await this.page.getByRole("dialog", { name: title }).getByRole("button", { name, exact: true }).click();
  }

  button(name) {
    return this.page.getByRole("button", { name });
  }

  /** A button of the toolbar. */
  tool(name) {
    return this.page.getByRole("navigation", { name: "Tools" }).getByRole("button", { name, exact: true });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async type(name, text) {
    await this.field(name).click();
    await this.page.keyboard.type(`${text}\n`);
    await this.settle();
  }

  /** The pixels that a handle such as "+X" is drawn through. */
  async handle(name) {
    await this.settle();
    const path = await this.page.locator(`[data-handle="${name}"]`).getAttribute("data-path");
    return path.split(" ").map((pixel) => pixel.split(",").map(Number));
  }

  async drag(fromPixel, toPixel, button = "left") {
    await this.page.mouse.move(...(await this.uncovered(fromPixel)));
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...toPixel, { steps: 3 });
    await this.page.mouse.up({ button });
  }

  async holding(key, action) {
    await this.page.keyboard.down(key);
    await action();
    await this.page.keyboard.up(key);
  }

  /** The browser's own drag and drop, as from a file manager. */
  async dropFile(path, point) {
    const [x, y] = this.pixelOf(point);
    const devTools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devTools.send("Input.dispatchDragEvent", { type, x, y, data });
    }
  }

  /** For a person to look at, in the folder that `TROWEL_SCREENSHOTS` names. */
  async keepScreenshot(name) {
    if (process.env.TROWEL_SCREENSHOTS) {
      await this.settle();
      await this.page.screenshot({ path: join(process.env.TROWEL_SCREENSHOTS, `${name}.png`) });
    }
  }

  async meter() {
    await this.settle();
    return this.page.evaluate(() => window.meter);
  }

  /** The red, green and blue on screen at a pixel. */
  async colorAt(pixel) {
    const [x, y] = await this.uncovered(pixel);
    await this.settle();
    const picture = await this.page.screenshot({ clip: { x, y, width: 2, height: 2 } });
    return this.page.evaluate(
      async (bytes) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      },
      [...picture],
    );
  }
}
