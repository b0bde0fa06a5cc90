// Screen pixels per unit of the picture. A board that would be below LEGIBLE is shown in part.
const LEGIBLE = 0.6;
const COMFORTABLE = 1;
// A picture with print below FINE units is shown CLOSER times as large. That holds for all its
// steps, or the view would zoom in and out as it plays.
const FINE = 9;
const CLOSER = 1.6;
const LARGEST = 4;
const EDGE = 24; // pixels kept clear round a step

/** The least box round some boxes. */
function union(boxes) {
  const [x, y] = ["x", "y"].map((start) => Math.min(...boxes.map((box) => box[start])));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** The window on the picture. It follows the steps, and the reader can zoom it and pan it. */
class Camera {
  constructor(picture, view, svg, moved) {
    Object.assign(this, { picture, view, svg, moved });
    this.marks = []; // the boxes of this step's highlights, the chief one first
    this.chosen = null; // the reader's scale, if any; 0 is the whole picture
    this.panned = false; // the reader has moved away from the step
    this.still = false; // this step is not followed
    const fine = ([name, value]) => name === "font-size" && value < FINE;
    this.closeness = picture.shapes.some(([, attributes]) => attributes.some(fine)) ? CLOSER : 1;
    this.listen();
  }

  listen() {
    const { view } = this;
    new ResizeObserver(() => this.update()).observe(view.parentNode);
    view.addEventListener("scroll", () => {
      this.panned ||= this.zoomed && this.position !== this.aimed;
      this.moved();
    });
    // A finger pans by the browser's own scrolling.
    view.addEventListener("pointerdown", ({ pointerType, button, target, pointerId, x, y }) => {
      if (pointerType !== "mouse" || button !== 0 || target === view) return;
      const [left, top] = [view.scrollLeft + x, view.scrollTop + y];
      view.setPointerCapture(pointerId);
      view.onpointermove = (event) => view.scrollTo(left - event.x, top - event.y);
    });
    view.addEventListener("lostpointercapture", () => (view.onpointermove = null));
    // A pinch on a touchpad arrives as the wheel with Ctrl.
    view.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
    }, { passive: false });
    let spread = 0; // between two fingers
    for (const type of ["touchstart", "touchmove"]) {
      view.addEventListener(type, (event) => {
        if (event.touches.length !== 2) return;
        const [a, b] = event.touches;
        const before = spread;
        spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
        if (event.cancelable) event.preventDefault();
        const middle = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
        if (type === "touchmove" && before) this.zoom(spread / before, middle);
      }, { passive: false });
    }
  }

  get position() {
    return `${this.view.scrollLeft} ${this.view.scrollTop}`;
  }

  /** The scale at which a box fills the window, but for so many pixels on each side. */
  filling({ width, height }, edge) {
    const { offsetWidth, offsetHeight } = this.view;
    return Math.min((offsetWidth - 2 * edge) / width, (offsetHeight - 2 * edge) / height);
  }

  get fitting() {
    return Math.min(LARGEST, this.filling(this.picture, 1));
  }

  get zoomed() {
    return this.scale > this.fitting;
  }

  /** What to keep in view: the chief mark, and as many of the next as leave it legible. */
  get subject() {
    for (let count = this.marks.length; count > 1; count--) {
      const box = union(this.marks.slice(0, count));
      if (this.filling(box, EDGE) >= (this.chosen ?? LEGIBLE * this.closeness)) return box;
    }
    return this.marks[0];
  }

  /** The scale that the reader chose, or else the one that suits the step. */
  get wanted() {
    if (this.chosen !== null) return this.chosen;
    if (this.fitting >= LEGIBLE * this.closeness) return 0;
    if (this.panned || this.still) return this.scale;
    return Math.min(COMFORTABLE * this.closeness, this.marks.length ? this.filling(this.subject, EDGE) : Infinity);
  }

  /** Go on to a step with these marks. */
  track(marks, still) {
    Object.assign(this, { marks, still });
    this.update();
  }

  /** Go back to the step, and leave the scale to it again. */
  follow() {
    Object.assign(this, { chosen: null, panned: false, still: false });
    this.update();
  }

  fit() {
    Object.assign(this, { chosen: 0, panned: false });
    this.update();
  }

  /** Zoom by a factor: about a point of the screen, or without one towards the step. */
  zoom(factor, about) {
    const scale = Math.min(LARGEST, this.scale * factor);
    if (scale <= this.fitting * 1.001) return this.fit();
    this.chosen = scale;
    this.panned ||= Boolean(about);
    this.update(about);
  }

  /** Move the window by so many thirds of its size. */
  pan(right, down) {
    this.panned = true;
    this.view.scrollBy((right * this.view.clientWidth) / 3, (down * this.view.clientHeight) / 3);
  }

  /** Set the scale, with one point of the screen held still, and bring the step into view. */
  update(about) {
    const { view, svg, picture } = this;
    const scale = Math.max(this.wanted, this.fitting);
    if (scale !== this.scale) {
      const [frame, before] = [view, svg].map((node) => node.getBoundingClientRect());
      const { x, y } = about ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
      svg.setAttribute("width", picture.width * scale);
      svg.setAttribute("height", picture.height * scale);
      const [after, growth] = [svg.getBoundingClientRect(), scale / this.scale];
      if (this.scale) view.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
      this.scale = scale;
    }
    view.classList.toggle("zoomed", this.zoomed);
    if (this.marks.length && this.zoomed && !this.panned && !this.still) this.reveal(this.subject);
    this.aimed = this.position;
    this.moved();
  }

  /** Centre a box of the picture, unless it is well inside the window already. */
  reveal(box) {
    const { view, scale } = this;
    const [frame, board] = [view, this.svg].map((node) => node.getBoundingClientRect());
    const shift = (start, length, room) => {
      const before = board[start] - frame[start] + box[start] * scale;
      const after = room - before - box[length] * scale;
      return Math.min(before, after) >= room / 8 ? 0 : (before - after) / 2;
    };
    view.scrollBy(shift("x", "width", view.clientWidth), shift("y", "height", view.clientHeight));
  }
}
