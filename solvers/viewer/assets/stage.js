const SVG = "http://www.w3.org/2000/svg";
// Screen pixels per unit of the picture. Below LEGIBLE a board opens at COMFORTABLE instead.
const LEGIBLE = 0.36;
const COMFORTABLE = 0.7;
const LARGEST = 4;
const EDGE = 16; // pixels kept clear round a step that fills the window

/** One of the page's drawings, as an SVG group. */
function render(data, drawing) {
  const group = document.createElementNS(SVG, "g");
  for (const shape of data.drawings[drawing].slice(1)) {
    const [tag, attributes, text] = data.shapes[shape];
    const node = group.appendChild(document.createElementNS(SVG, tag));
    for (const [name, value] of attributes) node.setAttribute(name, value);
    node.textContent = text;
  }
  return group;
}

/** The picture, and the window on it that zooms and follows the steps. */
class Stage {
  constructor(data, view, svg, buttons) {
    Object.assign(this, { data, view, svg, buttons });
    this.shown = []; // by name: {drawing, node}
    this.flashed = [];
    this.scale = undefined; // until the reader zooms; null then means the whole picture
    this.widened = Infinity; // the scale at which this step fits the window, if it is less
    this.rulers = new Rulers(data, view.parentNode, svg);
    this.layers = new Map();
    svg.setAttribute("viewBox", `0 0 ${data.width} ${data.height}`);
    for (const layer of [...new Set(data.drawings.map(([layer]) => layer))].sort((a, b) => a - b)) {
      // Within a layer, what flashes covers what is kept.
      const [kept, flash] = [0, 1].map(() => svg.appendChild(document.createElementNS(SVG, "g")));
      this.layers.set(layer, { kept, flash });
    }
    this.place(data.base, "kept");
    this.spotlight = svg.appendChild(document.createElementNS(SVG, "rect"));
    this.spotlight.id = "spotlight";
    this.resize();
    new ResizeObserver(() => this.resize()).observe(view.parentNode);
    view.addEventListener("scroll", () => this.rulers.draw(this.current));
    view.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== view) {
        view.scrollBy(-event.movementX, -event.movementY);
      }
    });
  }

  place(drawing, group) {
    const [layer] = this.data.drawings[drawing];
    return this.layers.get(layer)[group].appendChild(render(this.data, drawing));
  }

  /** Redraw what differs from the last call. */
  show(kept, flash) {
    for (let name = 0; name < Math.max(kept.length, this.shown.length); name++) {
      const drawing = kept[name] ?? NOTHING;
      if (drawing === (this.shown[name]?.drawing ?? NOTHING)) continue;
      this.shown[name]?.node.remove();
      this.shown[name] = drawing === NOTHING ? null : { drawing, node: this.place(drawing, "kept") };
    }
    for (const node of this.flashed) node.remove();
    this.flashed = flash.map((drawing) => this.place(drawing, "flash"));
    const before = this.current;
    const boxes = this.flashed.map((node) => node.getBBox());
    const [width, height] = [["x", "width"], ["y", "height"]].map(
      ([start, length]) =>
        Math.max(...boxes.map((box) => box[start] + box[length])) - Math.min(...boxes.map((box) => box[start])),
    );
    const { offsetWidth, offsetHeight } = this.view;
    this.widened = boxes.length ? Math.min((offsetWidth - 2 * EDGE) / width, (offsetHeight - 2 * EDGE) / height) : Infinity;
    if (this.current === before) this.follow();
    else this.resize();
  }

  /** Move the window by so many thirds of its size. */
  pan(right, down) {
    this.view.scrollBy((right * this.view.clientWidth) / 3, (down * this.view.clientHeight) / 3);
  }

  get fitting() {
    const { offsetWidth, offsetHeight } = this.view;
    const exact = Math.min((offsetWidth - 2) / this.data.width, (offsetHeight - 2) / this.data.height);
    return Math.min(LARGEST, exact);
  }

  get current() {
    const opening = this.fitting < LEGIBLE ? COMFORTABLE : 0;
    const wanted = this.scale === undefined ? opening : (this.scale ?? 0);
    return Math.max(Math.min(wanted, this.widened), this.fitting);
  }

  get zoomed() {
    return this.current > this.fitting;
  }

  /** Zoom by a factor; without one, show the whole picture. */
  zoom(factor) {
    const wanted = Math.min(LARGEST, this.current * (factor ?? 0));
    this.scale = wanted > this.fitting * 1.01 ? wanted : null;
    this.widened = Infinity;
    this.resize();
  }

  resize() {
    const { view, svg, data, current } = this;
    const across = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const down = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    const wasSized = svg.hasAttribute("width");
    svg.setAttribute("width", data.width * current);
    svg.setAttribute("height", data.height * current);
    view.classList.toggle("zoomed", this.zoomed);
    // A picture that is already large needs no zoom buttons.
    this.buttons.hidden = this.fitting >= 0.75 && current === this.fitting;
    if (wasSized) {
      view.scrollLeft = across * view.scrollWidth - view.clientWidth / 2;
      view.scrollTop = down * view.scrollHeight - view.clientHeight / 2;
    }
    this.follow();
  }

  /** Help the eye to the step's highlights. */
  follow() {
    const [first] = this.flashed;
    const { current, spotlight } = this;
    const box = first?.getBBox();
    const small = box && current < COMFORTABLE && Math.min(box.width, box.height) * current < 60;
    spotlight.style.display = small ? "" : "none";
    if (small) {
      const gap = 28 / current;
      const [x, y] = [box.x - gap, box.y - gap];
      const ring = { x, y, width: box.width + 2 * gap, height: box.height + 2 * gap, rx: gap };
      for (const name in ring) spotlight.setAttribute(name, ring[name]);
    }
    if (first && this.zoomed) this.reveal(this.flashed.map((node) => node.getBoundingClientRect()));
    this.rulers.draw(current);
  }

  /** Centre some boxes of the screen, unless they are well inside the window already. */
  reveal(marks) {
    const frame = this.view.getBoundingClientRect();
    const shift = (start, end) => {
      let from = Math.min(...marks.map((mark) => mark[start]));
      let to = Math.max(...marks.map((mark) => mark[end]));
      if (to - from > frame[end] - frame[start]) [from, to] = [marks[0][start], marks[0][end]];
      const inside = from >= frame[start] + 40 && to <= frame[end] - 40;
      return inside ? 0 : (from + to - frame[start] - frame[end]) / 2;
    };
    this.view.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
