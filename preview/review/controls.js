// Ties the keys, the buttons and the pointer to the player, the timeline and the list.

const togglePlay = () => (player.playing ? player.pause() : player.play());

function goTo(frame) {
  player.pause();
  player.seek(frame);
}

function cycle(id, by) {
  const select = $(id);
  select.selectedIndex = (select.selectedIndex + by + select.length) % select.length;
  select.onchange();
}

async function copyTime(time) {
  try {
    await navigator.clipboard.writeText(clock(time));
    $("status").textContent = `Copied ${clock(time)}`;
  } catch {
    $("status").textContent = `The browser would not copy ${clock(time)}`;
  }
}

/** The keys, their name and meaning in the help, and the action, which is told the key's number. */
const KEYS = [
  [[" "], "Space", "Play or pause", togglePlay],
  [["ArrowLeft", "ArrowRight"], "Left, Right", "One frame back or on; with Shift, one second", (key, shift) => {
    const by = 2 * key - 1;
    goTo(shift ? frameAt(times[player.frame] + 1000 * by) : player.frame + by);
  }],
  [["PageUp", "PageDown"], "Page Up, Page Down", "One view of the timeline back or on",
    (key) => goTo(frameAt(times[player.frame] + (2 * key - 1) * timeline.length))],
  [["Home", "End"], "Home, End", "The first or last frame of the event, or of the video", (key) => goTo(player.bounds()[key])],
  [["ArrowUp", "ArrowDown"], "Up, Down", "Loop the previous or next event in the list", (key) => list.step(2 * key - 1)],
  [["Escape"], "Escape", "Let go of the event", () => list.release()],
  [["l"], "L", "Loop or not", () => $("loop").click()],
  ...[["s", "speed", "Speed"], ["g", "gain", "Gain"], ["p", "signer", "Signer"], ["t", "tier", "The list's tier"],
    ["d", "order", "Sort by time or by doubt"]].map(([key, id, meaning]) => (
    [[key], key.toUpperCase(), meaning, (_, shift) => cycle(id, shift ? -1 : 1)])),
  [["-", "+", "="], "-, +", "Zoom out or in", (key) => timeline.zoom(key ? 0.5 : 2)],
  [["0"], "0", "Show the whole timeline", () => timeline.show(0, data.duration)],
  [["c"], "C", "Copy the frame's time", () => copyTime(times[player.frame])],
  [["b", "e"], "B, E", "Copy the event's begin or end time",
    (key) => list.chosen && copyTime(key ? list.chosen.end : list.chosen.start)],
  [["?"], "?", "This help", () => $("keys").showModal()],
];

/** Whether the focused control has a use of its own for a key. */
function keeps(control, key) {
  if (control === $("time")) return true;
  if (control.tagName === "SELECT") return /^( |Arrow(Up|Down))$/.test(key);
  return key === " " && /^(BUTTON|INPUT)$/.test(control.tagName);
}

document.addEventListener("keydown", (press) => {
  if (press.ctrlKey || press.metaKey || press.altKey || $("keys").open || keeps(press.target, press.key)) return;
  const key = press.key.length === 1 ? press.key.toLowerCase() : press.key;
  const [keys, , , action] = KEYS.find(([each]) => each.includes(key)) ?? [];
  if (!keys) return;
  press.preventDefault();
  action(keys.indexOf(key), press.shiftKey);
});

$("time").onkeydown = (press) => {
  if (press.key !== "Enter" && press.key !== "Escape") return;
  const time = press.key === "Enter" ? parseTime($("time").value.trim()) : times[player.frame];
  $("status").textContent = Number.isNaN(time) ? "Type a time such as 00:01:02.345" : "";
  if (Number.isNaN(time)) return;
  $("time").blur();
  goTo(frameAt(time));
};

Object.entries({
  play: togglePlay,
  back: () => goTo(player.frame - 1),
  forward: () => goTo(player.frame + 1),
  copy: () => copyTime(times[player.frame]),
  help: () => $("keys").showModal(),
  "zoom-in": () => timeline.zoom(0.5),
  "zoom-out": () => timeline.zoom(2),
  "zoom-all": () => timeline.show(0, data.duration),
}).forEach(([id, action]) => { $(id).onclick = action; });

$("speed").onchange = () => { player.video.playbackRate = Number($("speed").value); };
$("gain").onchange = () => player.draw();
$("tier").onchange = $("order").onchange = () => list.filter();
$("signer").onchange = () => {
  timeline.layOut();
  player.draw();
};

// A press on an event loops it; anywhere else it moves the playhead, and a drag scrubs.
$("chart").onpointerdown = (press) => {
  const event = timeline.eventAt(press.offsetX, press.offsetY);
  if (event) return list.choose(event);
  list.release();
  $("chart").setPointerCapture(press.pointerId);
  goTo(frameAt(timeline.timeAt(press.offsetX)));
};
$("chart").onpointermove = (move) => {
  if ($("chart").hasPointerCapture(move.pointerId)) goTo(frameAt(timeline.timeAt(move.offsetX)));
};
$("chart").addEventListener("wheel", (wheel) => {
  const sideways = wheel.shiftKey || Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY);
  if (wheel.ctrlKey || wheel.metaKey) timeline.zoom(Math.exp(wheel.deltaY / 300), timeline.timeAt(wheel.offsetX));
  else if (sideways) timeline.show(timeline.timeAt(wheel.deltaX || wheel.deltaY));
  else return;
  wheel.preventDefault();
}, { passive: false });

player.onChange = () => {
  $("play").textContent = player.playing ? "Pause" : "Play";
  if (document.activeElement !== $("time")) $("time").value = clock(times[player.frame]);
  timeline.follow();
};

document.title = `${data.title} - facetier review`;
$("title").textContent = data.title;
for (const { name } of data.signers) $("signer").append(element("option", name));
for (const { name } of data.tiers) $("tier").append(element("option", name));
for (const { signer, gain } of data.panels) {
  if (signer === 0 && gain !== null) $("gain").append(element("option", gain));
}
for (const [, name, meaning] of KEYS) $("key-table").insertRow().append(element("th", name), element("td", meaning));
timeline.layOut();
list.filter();
player.draw();
player.seek(0);
