// The results: the parts of a job go into their slots as they come.
// A part is HTML that the server has rendered, with every value escaped.
import { events, inWords } from "./server.js";

const $ = (id) => document.getElementById(id);
export const SLOTS = ["picture", "verdict", "hints", "where", "findings", "list"];
export const KEEP = "Keep as my test";
const MARKING = ["hints", "where", "findings"]; // the first of these that has marks gives them

export class Results {
  constructor(sources) {
    Object.assign(this, { sources, marks: {}, steps: [], request: null, jobs: new Map() });
  }

  clear(slots) {
    for (const slot of slots) this.fill({ slot, html: "", marks: [] });
    $("problem").textContent = "";
    if (slots.includes("hints")) this.offerHints([]);
    if (slots.includes("findings")) $("keep").hidden = true;
    if (slots.includes("verdict")) $("asking").hidden = true;
  }

  stop() {
    this.jobs.forEach((job) => job.abort());
  }

  // Nothing is shown, and nothing is under way.
  forget() {
    this.stop();
    this.jobs.clear();
    this.progress(null);
    this.clear(SLOTS);
    this.request = null;
    this.noteEdit();
  }

  // Whether what is shown is still about the text in the editors.
  get isCurrent() {
    return !this.request || this.sources.isCurrent(this.request);
  }

  noteEdit() {
    $("stale").hidden = this.isCurrent;
  }

  // The request's parts take the place of what these slots have, and all is then `about` that text.
  async follow(request, slots, about = request) {
    this.stop();
    this.jobs.clear();
    this.request = about;
    const locate = await this.listen("main", request, slots);
    if (locate) await this.listen("main", { command: "locate", files: request.files, instance: locate }, []);
  }

  // On the answers that are listed, while more of them may still come.
  async ask(request) {
    this.jobs.get("question")?.abort();
    if ((await this.listen("question", request, ["findings"])) !== false) {
      $("findings").scrollIntoView({ block: "nearest" });
    }
  }

  // False if it ends early, or else any instance on which a suspect is still to be sought.
  async listen(lane, request, slots) {
    const job = new AbortController();
    this.jobs.set(lane, job);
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
      return locate;
    } catch (error) {
      if (this.jobs.get(lane) === job) this.complain(job.signal.aborted ? "stopped" : inWords(error));
      return false;
    } finally {
      if (this.jobs.get(lane) === job) this.jobs.delete(lane);
      if (!this.jobs.size) this.progress(null);
    }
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
      Object.assign($("keep"), { hidden: false, textContent: KEEP });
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
