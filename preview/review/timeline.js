// Tiers and curves over time. The chart is drawn only when its view changes; while the video plays,
// only the playhead moves.

const RULER_HEIGHT = 20;
const TIER_HEIGHT = 20;
const CURVE_HEIGHT = 36;
const SHORTEST_VIEW = 400;
const TICKS = [100, 200, 500, 1e3, 2e3, 5e3, 1e4, 3e4, 6e4, 12e4, 3e5, 6e5, 18e5, 36e5, 18e6];
// Okabe and Ito's colours, which stay apart for colour-blind eyes.
const COLOURS = ["#56b4e9", "#e69f00", "#2fc79a", "#cc79a7", "#f0e442", "#f08040"];

const timeline = {
  start: 0,
  length: Math.min(data.duration, 30000),
  width: 1,
  lanes: [],

  x(time) { return (time - this.start) / this.length * this.width; },
  timeAt(x) { return this.start + x / this.width * this.length; },

  /** The chosen signer's tiers and curves, and the tiers that are no signer's. */
  layOut() {
    const signer = data.signers[$("signer").selectedIndex];
    const others = data.signers.filter((other) => other !== signer);
    const tiers = data.tiers.filter((tier) => !others.some((other) => tier.name.endsWith(`@${other.name}`)));
    this.lanes = [
      { name: "", height: RULER_HEIGHT, draw: this.drawRuler },
      ...tiers.map((tier) => ({ name: tier.name, height: TIER_HEIGHT, draw: this.drawTier, tier })),
      ...signer.curves.map((curve) => ({ name: curve.name, height: CURVE_HEIGHT, draw: this.drawCurve, curve })),
    ];
    $("names").replaceChildren(...this.lanes.map((lane) => {
      const row = element("div");
      row.style.height = `${lane.height}px`;
      row.title = lane.name;
      lane.readout = element("output");
      lane.readout.ariaLive = "off";
      row.append(element("span", lane.name), lane.readout);
      return row;
    }));
    this.draw();
  },

  show(start, length = this.length) {
    this.length = clamp(length, Math.min(SHORTEST_VIEW, data.duration), data.duration);
    this.start = clamp(start, 0, data.duration - this.length);
    this.draw();
  },

  zoom(factor, around = times[player.frame]) {
    const length = clamp(this.length * factor, SHORTEST_VIEW, data.duration);
    this.show(around - (around - this.start) * length / this.length, length);
  },

  draw() {
    const canvas = $("chart");
    const height = this.lanes.reduce((sum, lane) => sum + lane.height, 0);
    this.width = Math.max($("plot").clientWidth, 1);
    Object.assign(canvas, { width: this.width * devicePixelRatio, height: height * devicePixelRatio });
    canvas.style.height = `${height}px`;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    for (const lane of this.lanes) {
      lane.draw.call(this, pen, lane);
      pen.fillStyle = "#333b47";
      pen.fillRect(0, lane.height - 1, this.width, 1);
      pen.translate(0, lane.height);
    }
    this.mark();
  },

  drawRuler(pen, { height }) {
    const step = TICKS.find((tick) => tick / this.length * this.width >= 100) ?? TICKS.at(-1);
    pen.fillStyle = "#a3abb8";
    const first = data.origin + Math.floor((this.start - data.origin) / step) * step;
    for (let time = first; time < this.start + this.length; time += step) {
      pen.fillRect(this.x(time), 0, 1, height);
      pen.fillText(clock(time), this.x(time) + 4, height / 2);
    }
  },

  drawTier(pen, { tier, height }) {
    tier.values ??= new Map([...new Set(tier.events.map((event) => event.value))].map((value, i) => [value, i]));
    let drawnTo = -1;
    for (const event of tier.events) {
      const left = Math.max(this.x(event.start), 0);
      const right = Math.min(this.x(event.end), this.width);
      if (left >= this.width) break;
      // Of many events within one pixel, one is drawn.
      if (right <= 0 || (right - left < 1 && right <= drawnTo)) continue;
      drawnTo = Math.max(right, left + 1);
      pen.fillStyle = event.unseen ? "#4a5362" : COLOURS[tier.values.get(event.value) % COLOURS.length];
      pen.fillRect(left, 2, Math.max(right - left - 1, 1), height - 5);
      if (right - left < 14) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, 0, right - left - 2, height);
      pen.clip();
      pen.fillStyle = event.unseen ? "#e8eaee" : "#000";
      pen.fillText(event.value, left + 3, height / 2);
      pen.restore();
    }
  },

  drawCurve(pen, { curve: { steps }, height }) {
    const y = (step) => 2 + (height - 5) * (1 - clamp(step / data.curveSteps, 0, 1));
    const last = Math.min(frameAt(this.start + this.length) + 1, times.length - 1);
    const together = Math.ceil((last - frameAt(this.start)) / this.width) || 1;
    pen.fillStyle = pen.strokeStyle = COLOURS[0];
    pen.beginPath();
    for (let frame = frameAt(this.start), joined = false; frame <= last; frame += together) {
      // Frames that share a pixel are drawn as their extremes, so that no blink is lost.
      let [low, high] = [Infinity, -Infinity];
      for (let i = frame; i < frame + together && i <= last; i++) {
        if (steps[i] === null) continue;
        low = Math.min(low, steps[i]);
        high = Math.max(high, steps[i]);
      }
      const x = this.x(times[frame]);
      if (low > high) joined = false;
      else if (together > 2) pen.fillRect(x, y(high), 1.5, y(low) - y(high) + 1);
      else {
        if (!joined) pen.moveTo(x, y(low));
        pen.lineTo(x, y(low));
        pen.lineTo(x, y(high));
        joined = true;
      }
    }
    pen.stroke();
  },

  /** Turns the page when the playhead leaves the view. */
  follow() {
    const time = times[player.frame];
    if (time < this.start || time > this.start + this.length) this.show(time - this.length / 10);
    else this.mark();
  },

  mark() {
    $("playhead").style.transform = `translateX(${this.x(times[player.frame]) - 1}px)`;
    const [left, right] = [player.span?.start, player.span?.end].map((time) => clamp(this.x(time ?? 0), 0, this.width));
    Object.assign($("selection").style, { left: `${left}px`, width: `${right - left}px` });
    for (const { curve, readout } of this.lanes.filter((lane) => lane.curve)) {
      const step = curve.steps[player.frame];
      const range = curve.high - curve.low;
      readout.textContent = step === null ? "unknown" : (curve.low + range * step / data.curveSteps).toFixed(range > 10 ? 1 : 2);
    }
  },

  eventAt(x, y) {
    const tier = this.lanes.find((lane) => (y -= lane.height) < 0)?.tier;
    const time = this.timeAt(x);
    return tier?.events.find((event) => event.start <= time && time < event.end);
  },
};

new ResizeObserver(() => timeline.draw()).observe($("timeline"));
