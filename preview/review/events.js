// The list of events. Only the rows in view exist, so its length does not matter.

const ROW_HEIGHT = 24;

const list = {
  events: [],
  chosen: null,

  /** Without a tier chosen, the stretches where the face is not seen are left out. */
  filter() {
    const tier = data.tiers[$("tier").selectedIndex - 1];
    this.events = tier ? [...tier.events] : data.tiers.flatMap((each) => each.events.filter((event) => !event.unseen));
    // A person's annotation has no confidence, and comes last.
    const sureness = (event) => ($("order").value === "doubt" ? event.confidence ?? 101 : 0);
    this.events.sort((a, b) => sureness(a) - sureness(b) || a.start - b.start);
    $("count").textContent = this.events.length;
    $("rows").style.height = `${this.events.length * ROW_HEIGHT}px`;
    $("events").scrollTop = 0;
    this.draw();
  },

  draw() {
    const box = $("events");
    const first = Math.floor(box.scrollTop / ROW_HEIGHT);
    const visible = this.events.slice(first, first + Math.ceil(box.clientHeight / ROW_HEIGHT) + 1);
    box.removeAttribute("aria-activedescendant");
    $("rows").replaceChildren(...visible.map((event, i) => {
      const row = Object.assign(element("div"), {
        id: `event-${first + i}`, className: "row", role: "option", title: describe(event),
        ariaSelected: event === this.chosen, ariaPosInSet: first + i + 1, ariaSetSize: this.events.length,
        onclick: () => this.choose(event),
      });
      Object.assign(row.style, { top: `${(first + i) * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
      const confidence = event.confidence === null ? "" : `${event.confidence}%`;
      row.append(...[clock(event.start), event.tier.name, event.value, confidence].map((text) => element("span", text)));
      if (event === this.chosen) box.setAttribute("aria-activedescendant", row.id);
      return row;
    }));
  },

  /** Loops an event, with its signer's close-up on show. */
  choose(event) {
    this.chosen = event;
    const signer = data.signers.findIndex(({ name }) => event.tier.name.endsWith(`@${name}`));
    if (signer >= 0 && signer !== $("signer").selectedIndex) {
      $("signer").selectedIndex = signer;
      timeline.layOut();
    }
    const box = $("events");
    const top = this.events.indexOf(event) * ROW_HEIGHT;
    if (top >= 0) box.scrollTop = clamp(box.scrollTop, top + ROW_HEIGHT - box.clientHeight, top);
    this.draw();

    const length = Math.max(timeline.length, 1.2 * (event.end - event.start));
    if (event.start < timeline.start || event.end > timeline.start + timeline.length) {
      timeline.show((event.start + event.end - length) / 2, length);
    }
    $("status").textContent = describe(event);
    $("loop").checked = true;
    player.span = event;
    player.seek(player.bounds()[0]);
    player.play();
  },

  release() {
    this.chosen = player.span = null;
    $("loop").checked = false;
    $("status").textContent = "";
    this.draw();
    timeline.mark();
  },

  step(by) {
    const next = this.events[clamp(this.events.indexOf(this.chosen) + by, 0, this.events.length - 1)];
    if (next) this.choose(next);
  },
};

function describe(event) {
  return `${event.tier.name}: ${event.value}, ${clock(event.start)} - ${clock(event.end)}`;
}

$("events").addEventListener("scroll", () => list.draw());
new ResizeObserver(() => list.draw()).observe($("events"));
