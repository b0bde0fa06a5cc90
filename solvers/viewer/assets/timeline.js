const NOTHING = -1;

/** A position in one film, and which drawing each name holds there. */
class Timeline {
  constructor(film) {
    this.film = film;
    this.last = film.frames.length - 1;
    this.step = -1;
    this.kept = [];
    this.replaced = []; // the drawings that the changes so far displaced, to step back with
    this.number(new Set(film.continued));
    this.seek(0);
  }

  /** Name the frames: 6, then 7.1 and 7.2 for a step in two parts, then 8. */
  number(continued) {
    let [whole, part] = [-1, 0];
    this.numbers = this.film.frames.map((_, index) => {
      [whole, part] = continued.has(index) ? [whole, part + 1] : [whole + 1, 1];
      return part > 1 || continued.has(index + 1) ? `${whole}.${part}` : `${whole}`;
    });
    this.total = this.numbers.at(-1);
    this.digits = this.numbers.reduce((most, number) => Math.max(most, number.length), 0);
  }

  /** The frame with a number, or the first of that step, or the last of all. */
  find(number) {
    const exact = this.numbers.indexOf(number);
    const whole = Number.parseInt(number, 10) || 0;
    const found = exact >= 0 ? exact : this.numbers.findIndex((each) => each >= whole);
    return found >= 0 ? found : this.last;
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
