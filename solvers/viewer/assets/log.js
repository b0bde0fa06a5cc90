const REACH = 15; // rows kept on each side of the current step, and added on scrolling to an end

function element(tag, text, className = "") {
  const node = document.createElement(tag);
  node.textContent = text;
  if (className) node.className = className;
  return node;
}

/** The list of steps. Only a stretch of it is in the document, however long the film. */
class Log {
  constructor(data, list, jump) {
    Object.assign(this, { data, list });
    list.addEventListener("click", ({ target }) => {
      const row = target.closest("li");
      if (row && getSelection().isCollapsed) jump(row.value);
    });
    list.addEventListener("scroll", () => this.extend());
    new ResizeObserver(() => this.timeline && this.follow(this.timeline)).observe(list);
  }

  row(step) {
    const { text, label } = this.timeline.frameAt(step);
    const [kind, tone, phase] = this.data.labels[label];
    const row = element("li", "");
    row.value = step;
    row.dataset.tone = tone;
    const words = element("span", this.data.texts[text]);
    words.prepend(element("span", kind, "kind"), element("span", phase, "phase"));
    row.append(element("span", this.timeline.numbers[step]), words);
    return row;
  }

  /** Hold the rows from `start` to `end`, making only those that are new. */
  hold(start, end) {
    [start, end] = [Math.max(0, start), Math.min(this.timeline.last, end)];
    for (const row of [...this.list.children]) if (row.value < start || row.value > end) row.remove();
    const first = this.list.firstChild?.value ?? start;
    const last = this.list.lastChild?.value ?? start - 1;
    for (let step = first - 1; step >= start; step--) this.list.prepend(this.row(step));
    for (let step = last + 1; step <= end; step++) this.list.append(this.row(step));
  }

  follow(timeline) {
    const { list } = this;
    if (timeline !== this.timeline) list.replaceChildren();
    this.timeline = timeline;
    list.style.setProperty("--digits", `${timeline.digits}ch`);
    this.hold(timeline.step - REACH, timeline.step + REACH);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = list.children[timeline.step - list.firstChild.value];
    row.setAttribute("aria-current", "step");
    // Low in the list: what led here matters more than what comes next.
    list.scrollTop = row.offsetTop - 0.7 * Math.max(0, list.clientHeight - row.offsetHeight);
    this.extend();
  }

  extend() {
    const { list } = this;
    const top = list.firstChild;
    const offset = top.offsetTop;
    const nearStart = list.scrollTop < 50;
    const nearEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 50;
    this.hold(top.value - REACH * nearStart, list.lastChild.value + REACH * nearEnd);
    if (top.offsetTop !== offset) list.scrollTop += top.offsetTop - offset;
  }
}
