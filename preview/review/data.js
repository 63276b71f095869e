// The recording, and the sums on it. Times are milliseconds in the video.

const $ = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** Labels and names reach the page only through this, so they stay text. */
function element(tag, text = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

const data = JSON.parse($("data").textContent);
const times = Float64Array.from(data.intervals);
for (let i = 1; i < times.length; i++) times[i] += times[i - 1];

for (const tier of data.tiers) {
  tier.events = tier.events.map(([start, end, value, confidence, unseen]) => (
    { tier, start, end, value, confidence, unseen: unseen === 1 }));
}

/** The last frame that starts at or before a time; the first if none does. */
function frameAt(time) {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** "00:01:02.345", on ELAN's clock. */
function clock(time) {
  const whole = Math.round(Math.abs(time - data.origin));
  const pad = (value, digits = 2) => String(Math.floor(value)).padStart(digits, "0");
  const sign = time < data.origin ? "-" : "";
  return `${sign}${pad(whole / 3600000)}:${pad(whole / 60000 % 60)}:${pad(whole / 1000 % 60)}.${pad(whole % 1000, 3)}`;
}

/** A clock time, or whole milliseconds, as ELAN takes them; NaN for anything else. */
function parseTime(text) {
  if (/^\d+$/.test(text)) return Number(text) + data.origin;
  if (!/^(\d+:){0,2}\d+(\.\d+)?$/.test(text)) return NaN;
  return Math.round(1000 * text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0)) + data.origin;
}
