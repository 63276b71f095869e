// Drives headless Chromium through its DevTools pipe, with nothing but Node's own library.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  return process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** Opens a page, and gives `use` the means to act on it. */
export async function withPage(url, use) {
  const profile = mkdtempSync(join(tmpdir(), "facetier-browser-"));
  const browser = spawn(findBrowser(), [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--window-size=1400,950",
    `--user-data-dir=${profile}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const exited = once(browser, "exit");

  const waiting = new Map();
  const events = [];
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const message of messages.map((each) => JSON.parse(each))) {
      if (message.id) waiting.get(message.id)(message);
      else events.push(message);
    }
  });

  let sessionId;
  async function send(method, params = {}) {
    const id = waiting.size + 1;
    browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async function evaluate(expression) {
    const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  async function until(expression) {
    for (let tries = 0; !await evaluate(expression); tries++) {
      if (tries === 3000) throw new Error(`never true: ${expression}`);
      await sleep(20);
    }
  }

  async function press(...keys) {
    for (const key of keys) await send("Input.dispatchKeyEvent", { type: "keyDown", key });
  }

  try {
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    for (const domain of ["Runtime", "Network"]) await send(`${domain}.enable`);
    await send("Page.navigate", { url });
    await until("location.protocol === 'file:' && document.readyState !== 'loading'");
    await use({ send, evaluate, until, press, events });
  } finally {
    browser.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 20 });
  }
}
