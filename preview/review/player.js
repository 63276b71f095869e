// Plays the one video that holds every view, and copies three of its panels to the page.

const player = {
  video: $("video"),
  /** The frame on show, or the one being sought. */
  frame: 0,
  /** The stretch that loops; null for the whole recording. */
  span: null,
  playing: false,
  onChange: () => {},

  seek(frame) {
    this.frame = clamp(frame, 0, times.length - 1);
    // At a frame's very start, rounding could show the one before.
    const end = times[this.frame + 1] ?? data.duration;
    this.video.currentTime = (times[this.frame] + end) / 2000;
    this.onChange();
  },

  /** The first and last frame that a loop plays. */
  bounds() {
    if (!this.span) return [0, times.length - 1];
    const first = frameAt(this.span.start);
    return [first, Math.max(frameAt(this.span.end - 1), first)];
  },

  play() {
    const [first, last] = $("loop").checked ? this.bounds() : [0, times.length - 1];
    if (this.frame < first || this.frame >= last) this.seek(first);
    this.playing = true;
    this.resume();
    cancelAnimationFrame(this.request);
    this.follow();
  },

  resume() {
    // A pause that comes before playback has begun rejects the promise, and is no fault.
    this.video.play().catch(() => {});
  },

  pause() {
    if (!this.playing) return;
    this.playing = false;
    this.video.pause();
    this.seek(this.frame);
  },

  follow() {
    if (!this.playing) return;
    this.request = requestAnimationFrame(() => this.follow());
    if (!this.video.seeking) {
      const frame = frameAt(1000 * this.video.currentTime);
      const [first, last] = this.bounds();
      if ($("loop").checked && (frame > last || this.video.ended)) {
        this.seek(first);
        this.resume();
      } else {
        this.frame = frame;
        this.playing = !this.video.ended;
        this.draw();
      }
    }
    this.onChange();
  },

  draw() {
    const signer = $("signer").selectedIndex;
    const views = { scene: [null, null], original: [signer, null], amplified: [signer, $("gain").value] };
    for (const [id, [whose, gain]] of Object.entries(views)) {
      const [x, y, width, height] = data.panels.find((panel) => panel.signer === whose && panel.gain === gain).area;
      const canvas = $(id);
      if (!canvas.parentNode.style.flex) {
        Object.assign(canvas, { width, height });
        Object.assign(canvas.parentNode.style, { flex: `${width} 1 0`, maxWidth: `${42 * width / height}vh` });
      }
      canvas.getContext("2d").drawImage(this.video, x, y, width, height, 0, 0, width, height);
    }
  },
};

for (const name of ["loadeddata", "seeked"]) player.video.addEventListener(name, () => player.draw());
player.video.addEventListener("error", () => {
  $("status").textContent = "The video cannot be played. Keep the .review.mp4 file beside this page.";
});
player.video.src = data.video;
