// The results: one job at a time, whose parts go into their slots as they come.
// A part is HTML that the server has rendered, with every value escaped.
import { events, inWords } from "./server.js";

const $ = (id) => document.getElementById(id);
export const SLOTS = ["picture", "verdict", "hints", "where", "findings", "list"];
const MARKING = ["hints", "where", "findings"]; // the first of these that has marks gives them

export class Results {
  constructor(sources) {
    Object.assign(this, { sources, marks: {}, steps: [], request: null });
  }

  clear(slots) {
    for (const slot of slots) this.fill({ slot, html: "", marks: [] });
    $("problem").textContent = "";
    if (slots.includes("hints")) this.offerHints([]);
    if (slots.includes("findings")) $("keep").hidden = true;
    if (slots.includes("verdict")) $("asking").hidden = true;
  }

  stop() {
    this.job?.abort();
  }

  // Whether what is shown is still about the text in the editors.
  get isCurrent() {
    return !this.request || this.sources.isCurrent(this.request);
  }

  noteEdit() {
    $("stale").hidden = this.isCurrent;
  }

  // The request's parts take the place of what these slots have. True if it came to its end.
  async follow(request, slots) {
    this.stop();
    const job = (this.job = new AbortController());
    this.request = request;
    this.clear(slots);
    this.noteEdit();
    this.progress({ doing: "asking the server" });
    let locate = null;
    try {
      for await (const event of events(request, job.signal)) {
        if (event.again) this.clear(slots);
        locate = event.locate ?? locate;
        this.take(event);
      }
    } catch (error) {
      if (this.job === job) this.complain(job.signal.aborted ? "stopped" : inWords(error));
      return false;
    } finally {
      if (this.job === job) this.progress(null);
    }
    return !locate || this.follow({ command: "locate", files: request.files, instance: locate }, []);
  }

  complain(words) {
    const isNamed = /^\S+:/.test(words); // it begins with a file's name
    $("problem").textContent = `${isNamed ? words[0] : words[0].toUpperCase()}${words.slice(1)}.`;
    $("problem").scrollIntoView({ block: "nearest" });
  }

  take(event) {
    if (event.slot) this.fill(event);
    if (event.doing || event.ahead) this.progress(event);
    if (event.steps) {
      this.offerHints(event.steps);
      this.nextHint();
    }
    if (event.keep) {
      this.counterexample = event.keep;
      Object.assign($("keep"), { hidden: false, disabled: false, textContent: "Keep as my test" });
    }
  }

  fill({ slot, html, marks, append }) {
    const focused = $(slot).contains(document.activeElement) && document.activeElement.id;
    if (append) $(slot).insertAdjacentHTML("beforeend", html);
    else $(slot).innerHTML = html.trim();
    if (focused) $(focused)?.focus();
    if (!MARKING.includes(slot)) return;
    this.marks[slot] = marks;
    const shown = MARKING.map((each) => this.marks[each]).find((each) => each?.length) ?? [];
    this.sources.mark("result", this.isCurrent ? shown : [], this.request);
  }

  progress(event) {
    if (!event && document.activeElement === $("stop")) $("results").focus({ preventScroll: true });
    $("working").hidden = $("stop").disabled = !event;
    if (!event) return;
    const { doing, done, total, ahead } = event;
    $("doing").textContent = ahead ? `waiting behind ${ahead} ${ahead > 1 ? "jobs" : "job"}` : doing;
    const bar = $("working").firstElementChild;
    if (total > 1) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  offerHints(steps) {
    this.steps = [...steps];
    $("next-hint").hidden = true;
  }

  nextHint() {
    this.fill(this.steps.shift());
    const isLast = !this.steps.length;
    if (isLast && document.activeElement === $("next-hint")) $("results").focus({ preventScroll: true });
    $("next-hint").hidden = isLast;
    $("hints").scrollIntoView({ block: "nearest" });
  }
}
