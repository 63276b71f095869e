// The browser's half of review_test.cpp: node review_test.mjs CHECK PAGE

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { findBrowser, withPage } from "./support/browser.mjs";

const rowTexts = "[...document.querySelectorAll('.row')].map((row) => [...row.children].map((cell) => cell.textContent))";

const checks = {
  async clip({ send, evaluate, until, press }) {
    const settled = () => until("player.video.readyState >= 2 && !player.video.seeking");
    const time = () => evaluate("$('time').value");
    await settled();

    // ELAN's clock starts 100 ms into the video, at its fourth frame.
    await evaluate(`window.shown = []; (function note() {
      player.video.requestVideoFrameCallback((_, frame) => { shown.push(Math.round(1000 * frame.mediaTime)); note(); });
    })()`);
    await press(...Array(6).fill("ArrowRight"), "ArrowLeft");
    assert.equal(await time(), "00:00:00.067");
    await until("shown.at(-1) === 167");
    await evaluate("$('time').focus(); $('time').select()");
    await send("Input.insertText", { text: "0:01.902" });
    await press("Enter");
    assert.equal(await evaluate("player.frame"), 60);

    await evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text; }");
    await press("c");
    assert.equal(await evaluate("copied"), "00:00:01.902");
    await press("g", "s", "+");
    assert.deepEqual(await evaluate("[$('gain').value, player.video.playbackRate, timeline.length < 2100]"), ["3", 0.5, true]);

    await send("Input.dispatchKeyEvent", { type: "keyDown", key: "T", modifiers: 8 });
    assert.deepEqual(await evaluate(rowTexts), [
      ["00:00:00.900", "<b>gloss", "</script><img src=x onerror=alert(1)>", ""],
      ["00:00:02.000", "<b>gloss", "two", ""],
    ]);
    assert.equal(await evaluate("document.querySelectorAll('img, b').length"), 0);

    // An event loops: its frames come round again, and no others.
    await press("ArrowDown");
    await evaluate("window.seen = []; { const before = player.onChange; player.onChange = () => { seen.push(player.frame); before(); }; }");
    await until("seen.some((frame, i) => frame < seen[i - 1])");
    assert.deepEqual(await evaluate("seen.filter((frame) => frame < 29 || frame > 41)"), []);
    await press(" ", "e");
    assert.deepEqual(await evaluate("[player.video.paused, copied]"), [true, "00:00:01.300"]);
    await evaluate("document.querySelectorAll('.row')[1].click()");
    assert.deepEqual(await evaluate("[player.span.value, player.playing]"), ["two", true]);
    await press(" ", "Escape", "End");
    assert.equal(await evaluate("player.frame"), 119);

    // The gain changes the amplified view, and only that.
    await settled();
    const picture = async (id) => {
      const { x, y, width, height } = await evaluate(`$('${id}').getBoundingClientRect().toJSON()`);
      return (await send("Page.captureScreenshot", { clip: { x, y, width, height, scale: 1 } })).data;
    };
    await evaluate("player.draw()");
    const before = [await picture("original"), await picture("amplified")];
    await press("g");
    assert.ok(await picture("original") === before[0] && await picture("amplified") !== before[1]);
  },

  async hour({ evaluate, until, press }) {
    await until("$('status').textContent.includes('cannot be played')");
    assert.equal(await evaluate("$('count').textContent"), "20000");
    await press("0", "d");
    const confidences = (await evaluate(rowTexts)).map((cells) => cells[3]);
    assert.ok(confidences.length > 10 && confidences.length < 60);
    assert.deepEqual([...new Set(confidences)], ["0%"]);

    await evaluate(`window.strokes = 0;
      for (const name of ["fillRect", "lineTo"]) CanvasRenderingContext2D.prototype[name] = () => strokes++;`);
    await press("End");
    assert.deepEqual(await evaluate("[$('time').value, strokes]"), ["00:59:59.980", 0]);
    await press("+");
    const strokes = await evaluate("strokes / timeline.width / timeline.lanes.length");
    assert.ok(strokes > 0.5 && strokes < 2, `${strokes} strokes for each pixel of a lane`);
  },
};

if (findBrowser()) {
  const [check, file] = process.argv.slice(2);
  await withPage(pathToFileURL(file).href, async (page) => {
    await checks[check](page);
    const named = (method) => page.events.filter((event) => event.method === method).map((event) => event.params);
    assert.deepEqual(named("Runtime.exceptionThrown"), []);
    assert.deepEqual(named("Network.requestWillBeSent").filter(({ request }) => !/^(file|data):/.test(request.url)), []);
  });
  console.log("passed");
} else {
  console.log("no browser: put Chromium on the PATH to test the review page");
}
