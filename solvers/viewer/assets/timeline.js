const NOTHING = -1;

/** A position in one film, and which drawing each name holds there. */
class Timeline {
  constructor(film) {
    this.film = film;
    this.last = film.frames.length - 1;
    this.step = -1;
    this.kept = [];
    this.replaced = []; // the drawings that the changes so far displaced, to step back with
    this.seek(0);
  }

  get frame() {
    return this.frameAt(this.step);
  }

  frameAt(step) {
    const [text, label, changes, flash] = this.film.frames[step];
    return { text, label, changes, flash };
  }

  /** Only numbers move here, so that a jump over any distance costs one redraw. */
  seek(step) {
    const target = Math.max(0, Math.min(this.last, step));
    while (this.step < target) {
      for (const [name, drawing] of this.frameAt(++this.step).changes) {
        this.replaced.push(this.kept[name] ?? NOTHING);
        this.kept[name] = drawing;
      }
    }
    while (this.step > target) {
      const { changes } = this.frameAt(this.step--);
      for (let i = changes.length - 1; i >= 0; i--) this.kept[changes[i][0]] = this.replaced.pop();
    }
  }
}
