// What each control does.
import { KEEP, Results, SLOTS } from "./results.js";
import { Sources } from "./sources.js";

const $ = (id) => document.getElementById(id);
const on = (id, kind, action) => $(id)?.addEventListener(kind, action);
const atomsBeside = (atom) => [...atom.parentElement.querySelectorAll("button")];

const room = JSON.parse($("room").textContent);
const sources = new Sources(room, () => results.noteEdit());
const results = new Results(sources);
let ran = null; // the request whose answers are listed

function start(request, slots = SLOTS) {
  $("welcome").hidden = true;
  $("results").scrollIntoView({ block: "start" });
  $("results").scrollTop = 0;
  return results.follow(request, slots);
}

function run(request) {
  start((ran = request), request.start === undefined ? SLOTS : ["findings", "list"]);
  $("asking").hidden = false;
}

function draw() {
  const request = sources.request("draw", true);
  if (!room.isPractice) return results.follow(request, SLOTS);
  // An encoding tells nothing here, and without it a class shares the picture.
  results.follow({ ...request, files: [[sources.file, ""]] }, SLOTS, { instance: request.instance });
}

on("test", "click", () => start({ ...sources.request("test"), kept: sources.kept }));
on("prove", "click", () => start(sources.request("prove")));
on("run", "click", () => run(sources.request("run", true)));
on("stop", "click", () => results.stop());
on("next-hint", "click", () => results.nextHint());
on("hint", "click", () => {
  if (results.isCurrent && results.steps.length) return results.nextHint();
  if (results.isCurrent && $("hints").innerHTML) return results.complain("there is no further hint");
  // A counterexample to the same text stays beside the hints.
  const stays = results.isCurrent && $("asking").hidden;
  start(sources.request("hint"), stays ? ["picture", "hints", "where"] : SLOTS);
});
on("keep", "click", () => {
  const name = sources.keep(results.counterexample);
  if (name) $("keep").textContent = `Kept as “${name}”; Test now runs it too`;
  else results.complain(`you have ${room.mostKept} tests of your own, which is the limit; remove one`);
});

on("verdict", "click", ({ target }) => {
  if (target.matches("[aria-disabled=false]")) run({ ...ran, start: Number(target.dataset.start) });
});
on("asking", "submit", (event) => {
  event.preventDefault();
  const request = { ...sources.request("why", true), question: $("question").value };
  if (results.isCurrent) return results.ask(request);
  results.follow(request, SLOTS); // the answers are those of another text
  $("asking").hidden = false;
  $("question").focus();
});
on("list", "click", ({ target }) => {
  if (!target.matches(".shown button")) return;
  const answer = atomsBeside(target).map(({ value }) => JSON.parse(value));
  results.ask({ ...ran, command: "why", start: 0, question: JSON.parse(target.value), answer });
  document.querySelector(".shown [aria-current]")?.removeAttribute("aria-current");
  target.setAttribute("aria-current", "true");
});
// An answer is one stop for Tab, and the arrows move among its atoms.
on("list", "keydown", (event) => {
  const { target, key } = event;
  const atoms = target.matches(".shown button") ? atomsBeside(target) : [];
  const next = atoms[atoms.indexOf(target) + { ArrowRight: 1, ArrowLeft: -1 }[key]];
  if (!next) return;
  event.preventDefault();
  [target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});

on("lint", "click", ({ target }) => {
  const { file, line, column } = target.closest("button")?.dataset ?? {};
  const editor = { [sources.ownName]: sources.instance, [sources.file]: sources.program }[file];
  editor?.goTo(Number(line), Number(column));
});
on("example", "change", ({ target }) => {
  sources.chooseExample(target.value);
  if (target.value) draw();
  else results.forget();
});
on("instances", "change", ({ target }) => sources.chooseInstance(target.value));
on("draw", "click", () => {
  $("results").scrollIntoView({ block: "start" });
  draw();
});
on("forget", "click", () => {
  sources.forget();
  $("keep").textContent = KEEP;
  $("instances").focus();
});
on("download", "click", () => sources.download());
on("reset", "click", () => confirm("Put back the text that you started with?") && sources.reset());

// Before the editor, which would take it for a new line.
function press(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  document.querySelector(".primary").click();
}
addEventListener("keydown", press, true);

if (sources.example) draw();
