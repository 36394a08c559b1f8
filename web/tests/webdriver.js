// WebKit, the engine of Safari, through WebDriver. A page here has the few methods of Playwright's
// that the tests' helpers use.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { program } from "./site.js";

/** WebDriver's name for the id of an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function until(what, check) {
  for (let tries = 0; tries < 600; tries++) {
    if (await check().catch(() => false)) return;
    await setTimeout(50);
  }
  throw new Error(`waited in vain for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

export async function launchWebKit(scratch) {
  const port = await freePort();
  const driver = spawn(
    program("xvfb-run"),
    [
      "-a",
      "-s",
      "-screen 0 1600x1200x24",
      program("WebKitWebDriver"),
      `--port=${port}`,
    ],
    {
      // A group of its own, so that the X server and the browser end with it.
      detached: true,
      stdio: "ignore",
      env: { ...process.env, HOME: scratch },
    },
  );
  let base = `http://127.0.0.1:${port}`;
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(base + path, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok)
      throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until("WebKit's driver", () => call("/status"));
  base += `/session/${(await call("/session", { capabilities: {} })).sessionId}`;

  const evaluate = (work, ...args) =>
    call("/execute/sync", { script: `return (${work})(...arguments)`, args });
  const waitForSelector = (selector) =>
    until(selector, () =>
      evaluate((all) => document.querySelector(all) !== null, selector),
    );
  const element = async (value) => {
    await waitForSelector(value);
    return `/element/${(await call("/element", { using: "css selector", value }))[ELEMENT]}`;
  };
  return {
    evaluate,
    waitForSelector,
    goto: (url) => call("/url", { url }),
    reload: () => call("/refresh", {}),
    $eval: (selector, work, argument = null) =>
      evaluate(
        `(all, it) => (${work})(document.querySelector(all), it)`,
        selector,
        argument,
      ),
    click: async (selector) => call(`${await element(selector)}/click`, {}),
    type: async (selector, text) =>
      call(`${await element(selector)}/value`, { text }),
    screenshot: async () => Buffer.from(await call("/screenshot"), "base64"),
    async setViewport(width, height) {
      await call("/window/rect", { width, height });
    },
    drag([first, ...others]) {
      const move = ([x, y]) => ({
        type: "pointerMove",
        x: Math.round(x),
        y: Math.round(y),
      });
      const actions = [
        move(first),
        { type: "pointerDown", button: 0 },
        ...others.map(move),
        { type: "pointerUp", button: 0 },
      ];
      return call("/actions", {
        actions: [{ type: "pointer", id: "mouse", actions }],
      });
    },
    async close() {
      await call("", undefined, "DELETE");
      process.kill(-driver.pid);
    },
  };
}
