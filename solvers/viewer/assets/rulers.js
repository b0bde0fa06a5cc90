const LABEL_GAP = { rows: 15, cols: 9 }; // pixels for a row's number, and for each digit of a column's

/** The numbers of rows and columns, which keep their size and stay at the window's edges. */
class Rulers {
  constructor(data, stage, svg) {
    Object.assign(this, { data, stage, svg });
    this.digits = {};
    this.strips = {};
    for (const side of ["rows", "cols"]) {
      this.digits[side] = data.numbers[side].reduce((most, [, text]) => Math.max(most, text.length), 0);
      this.strips[side] = stage.querySelector(`#${side}`);
    }
    stage.classList.toggle("ruled", this.digits.rows > 0);
    stage.style.setProperty("--digits", `${this.digits.rows}ch`);
  }

  draw(scale) {
    const [board, frame] = [this.svg, this.stage].map((node) => node.getBoundingClientRect());
    const [left, top] = [board.left - frame.left - 1, board.top - frame.top - 1];
    const { rows, cols } = this.strips;
    const margin = this.data.margin * scale;
    rows.style.left = `${Math.max(0, left + 0.8 * margin - rows.offsetWidth)}px`;
    cols.style.top = `${Math.max(0, top + 0.8 * margin - cols.offsetHeight)}px`;
    this.fill("rows", "top", top, scale, [cols.offsetHeight, frame.height], LABEL_GAP.rows);
    this.fill("cols", "left", left, scale, [rows.offsetWidth, frame.width], LABEL_GAP.cols * this.digits.cols + 3);
  }

  /** Where they would touch, only every second or fifth number is shown. */
  fill(side, edge, origin, scale, [start, end], gap) {
    const numbers = this.data.numbers[side];
    const pitch = numbers.length > 1 ? (numbers[1][0] - numbers[0][0]) * scale : Infinity;
    const stride = [1, 2, 5, 10, 20, 50].find((each) => each * pitch >= gap) ?? Math.ceil(gap / pitch);
    const labels = [];
    for (let index = stride - 1; index < numbers.length; index += stride) {
      const at = origin + numbers[index][0] * scale;
      if (at < start || at > end) continue;
      labels.push(element("span", numbers[index][1]));
      labels.at(-1).style[edge] = `${at}px`;
    }
    this.strips[side].replaceChildren(...labels);
  }
}
