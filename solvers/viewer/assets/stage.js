const SVG = "http://www.w3.org/2000/svg";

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

/** The picture, as it is at one step. */
class Stage {
  constructor(data, view, svg, moved) {
    this.data = data;
    this.shown = []; // by name: {drawing, node}
    this.flashed = [];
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
    this.camera = new Camera(data, view, svg, () => {
      this.rulers.draw(this.camera.scale);
      this.ring();
      moved(this.camera);
    });
  }

  place(drawing, group) {
    const [layer] = this.data.drawings[drawing];
    return this.layers.get(layer)[group].appendChild(render(this.data, drawing));
  }

  /** Redraw what differs from the last call. If `still`, the view stays where it is. */
  show(kept, flash, still) {
    for (let name = 0; name < Math.max(kept.length, this.shown.length); name++) {
      const drawing = kept[name] ?? NOTHING;
      if (drawing === (this.shown[name]?.drawing ?? NOTHING)) continue;
      this.shown[name]?.node.remove();
      this.shown[name] = drawing === NOTHING ? null : { drawing, node: this.place(drawing, "kept") };
    }
    for (const node of this.flashed) node.remove();
    this.flashed = flash.map((drawing) => this.place(drawing, "flash"));
    this.camera.track(this.flashed.map((node) => node.getBBox()), still);
  }

  /** From afar, help the eye to the step's chief mark. */
  ring() {
    const { scale, marks: [box] } = this.camera;
    const small = box && scale < LEGIBLE && Math.min(box.width, box.height) * scale < 60;
    this.spotlight.style.display = small ? "" : "none";
    if (!small) return;
    const gap = 28 / scale;
    const [x, y] = [box.x - gap, box.y - gap];
    const ring = { x, y, width: box.width + 2 * gap, height: box.height + 2 * gap, rx: gap };
    for (const name in ring) this.spotlight.setAttribute(name, ring[name]);
  }
}
