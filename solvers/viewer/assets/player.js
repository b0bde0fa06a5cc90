const byId = (id) => document.getElementById(id);
const numeral = (number) => `${number}`.replace(/\B(?=(\d{3})+\b)/g, ",");
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SMALL_WINDOW = // as in page.css
  "(orientation: landscape) and (max-height: 480px) and (max-width: 959.9px), (orientation: landscape) and (max-height: 380px)";

/** Joins the controls to the timeline, and the timeline to the stage and the log. */
class Player {
  constructor(data) {
    this.data = data;
    this.timelines = data.films.map((film) => new Timeline(film));
    this.stage = new Stage(data, byId("view"), byId("board"), ({ chosen, panned }) => {
      byId("zoom-fit").setAttribute("aria-pressed", chosen === 0);
      byId("follow").setAttribute("aria-pressed", chosen === null && !panned);
    });
    this.log = new Log(data, byId("log"), (step) => this.jump(step));
    this.switches = data.films.map((film, index) => {
      const button = element("button", "");
      const summary = film.summary.replace(/(\d) /g, "$1\u00a0"); // a number stays with its noun
      button.append(element("b", film.name), element("small", summary));
      button.onclick = () => this.choose(index);
      return button;
    });
    byId("films").append(...this.switches);
    byId("films").hidden = data.films.length === 1 && !data.films[0].summary;
    byId("pairs").hidden = !data.numbers.rows.length;
    this.listen();
    this.openAddress();
  }

  listen() {
    const { camera } = this.stage;
    const move = (by) => () => this.jump(this.timeline.step + by);
    const actions = [
      ["next", ["n", "N", "ArrowRight", "PageDown"], move(1)],
      ["back", ["b", "B", "ArrowLeft", "PageUp"], move(-1)],
      ["first", ["Home"], move(-Infinity)],
      ["last", ["End"], move(Infinity)],
      ["play", [" "], () => (this.playing ? this.pause() : this.play())],
      ["zoom-in", ["+", "="], () => camera.zoom(1.4)],
      ["zoom-out", ["-"], () => camera.zoom(1 / 1.4)],
      ["zoom-fit", ["0"], () => camera.fit()],
      ["follow", ["f", "F"], () => camera.follow()],
    ];
    // A digit without a film does nothing: left to the browser, it would choose a speed.
    const keys = new Map([..."123456789"].map((digit) => [digit, () => this.switches[digit - 1]?.click()]));
    for (const [id, names, action] of actions) {
      byId(id).onclick = action;
      for (const name of names) keys.set(name, action);
    }
    // A key means the same whichever control has the focus. Enter presses that control.
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // Left and right alone move through the steps, and up and down may choose a speed or scroll.
      const pans = key in PANS && (event.shiftKey || (!PANS[key][0] && !target.matches("select, #log, #caption")));
      const action = pans && camera.zoomed ? () => camera.pan(...PANS[key]) : keys.get(key);
      if (!action) return;
      event.preventDefault();
      if (key !== " " || !event.repeat) action();
    });
    addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    byId("scrubber").oninput = ({ target }) => this.jump(Number(target.value));
    // Samples cannot be measured while the legend is folded away.
    byId("help").ontoggle = () => this.drawLegend(this.timeline.film.legend);
    // In a small window the open legend covers the words, so it starts folded.
    const small = matchMedia(SMALL_WINDOW);
    small.onchange = () => (byId("help").open = !small.matches);
    small.onchange();
    addEventListener("hashchange", () => this.openAddress());
  }

  /** `page.html#backtrack/12` opens that film at that step. */
  openAddress() {
    const [name, step] = location.hash.slice(1).split("/");
    const index = this.data.films.findIndex((film) => encodeURIComponent(film.name) === name);
    const timeline = this.timelines[Math.max(0, index)];
    timeline.seek(timeline.find(step));
    this.choose(Math.max(0, index));
  }

  /** A reload then keeps the step. Browsers refuse more than three new addresses a second for long. */
  saveAddress() {
    const now = performance.now();
    this.saved = (this.saved ?? []).filter((time) => time > now - 3000);
    clearTimeout(this.saving);
    if (this.saved.length >= 9) this.saving = setTimeout(() => this.saveAddress(), 300);
    else {
      this.saved.push(now);
      history.replaceState(null, "", this.address);
    }
  }

  get address() {
    return `#${encodeURIComponent(this.timeline.film.name)}/${this.timeline.numbers[this.timeline.step]}`;
  }

  choose(index) {
    this.timeline = this.timelines[index];
    this.switches.forEach((button, other) => button.setAttribute("aria-pressed", other === index));
    byId("scrubber").max = this.timeline.last;
    byId("counter").style.minWidth = `${this.timeline.digits + numeral(this.timeline.total).length + 3}ch`;
    byId("about").textContent = this.timeline.film.about;
    this.drawLegend(this.timeline.film.legend);
    this.jump(this.timeline.step);
  }

  drawLegend(legend) {
    byId("legend").replaceChildren();
    // The stage draws this mark itself, on any board that is small in its window.
    const ring = element("li", "the step, from afar");
    ring.prepend(element("span", "", "spotlight"));
    for (const [text, drawing] of legend) {
      const svg = document.createElementNS(SVG, "svg");
      const sample = svg.appendChild(render(this.data, drawing));
      byId("legend").appendChild(element("li", text)).prepend(svg);
      const box = sample.getBBox();
      const [width, height] = [box.width, box.height].map((side) => Math.max(side + 4, 28));
      const corner = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
      svg.setAttribute("viewBox", [...corner, width, height].join(" "));
    }
    if (this.data.numbers.rows.length) byId("legend").append(ring);
  }

  /** Playing leaves the view where the reader panned it; a step by hand brings it back. */
  jump(step) {
    this.pause();
    this.stage.camera.panned = false;
    this.show(step);
  }

  show(step) {
    const { timeline } = this;
    timeline.seek(step);
    const { text, label, flash } = timeline.frame;
    const [kind, tone, phase, aside] = this.data.labels[label];
    byId("sentence").textContent = this.data.texts[text];
    byId("sentence").classList.toggle("long", this.data.texts[text].length > 150);
    byId("kind").textContent = kind;
    byId("phase").textContent = phase;
    byId("caption").dataset.tone = tone;
    byId("counter").textContent = `${numeral(timeline.numbers[timeline.step])} / ${numeral(timeline.total)}`;
    byId("scrubber").value = timeline.step;
    byId("scrubber").setAttribute("aria-valuetext", byId("counter").textContent);
    const ends = { first: 0, back: 0, next: timeline.last, last: timeline.last };
    for (const id in ends) byId(id).setAttribute("aria-disabled", timeline.step === ends[id]);
    this.stage.show(timeline.kept, flash, aside && Boolean(this.playing));
    this.log.follow(timeline);
    this.saveAddress();
  }

  play() {
    if (this.timeline.step === this.timeline.last) this.show(0);
    this.stage.camera.panned = false;
    let due = 1; // steps owed; the first comes at once
    let before;
    const tick = (now) => {
      // A hidden tab gets no ticks, and should not race ahead on its return.
      due += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
      before = now;
      if (due >= 1) this.show(this.timeline.step + Math.floor(due));
      due %= 1;
      if (this.timeline.step === this.timeline.last) this.pause();
      else this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
    this.markPlaying(true);
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    this.markPlaying(false);
  }

  markPlaying(playing) {
    byId("play").setAttribute("aria-pressed", playing);
    byId("caption").setAttribute("aria-live", playing ? "off" : "polite");
  }
}

async function unzip(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const embedded = JSON.parse(byId("data").textContent);
if (typeof embedded === "string") unzip(embedded).then((data) => new Player(data));
else new Player(embedded);
