// What each control does.
import { Results, SLOTS } from "./results.js";
import { Sources } from "./sources.js";

const $ = (id) => document.getElementById(id);
const on = (id, kind, action) => $(id)?.addEventListener(kind, action);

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

async function ask(question, answer) {
  const { files, instance } = ran;
  document.querySelector(".shown [aria-current]")?.removeAttribute("aria-current");
  if (await results.follow({ command: "why", files, instance, question, answer }, ["findings"])) {
    $("findings").scrollIntoView({ block: "nearest" });
  }
}

function draw() {
  // An encoding tells nothing here, and without it a class shares the picture.
  const files = room.isPractice ? { files: [[sources.file, ""]] } : {};
  const followed = results.follow({ ...sources.request("draw", true), ...files }, SLOTS);
  results.request = null;
  results.noteEdit();
  return followed;
}

on("test", "click", () => start({ ...sources.request("test"), kept: sources.kept }));
on("prove", "click", () => start(sources.request("prove")));
on("run", "click", () => run(sources.request("run", true)));
on("stop", "click", () => results.stop());
on("next-hint", "click", () => results.nextHint());
on("hint", "click", () => {
  if (results.isCurrent && results.steps.length) return results.nextHint();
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
  if (target.dataset.start) run({ ...ran, start: Number(target.dataset.start) });
});
on("asking", "submit", (event) => {
  event.preventDefault();
  ask($("question").value, []);
});
on("list", "click", ({ target }) => {
  if (!target.matches(".shown button")) return;
  const atoms = [...target.parentElement.querySelectorAll("button")];
  ask(JSON.parse(target.value), atoms.map(({ value }) => JSON.parse(value)));
  target.setAttribute("aria-current", "true");
});
// An answer is one stop for Tab, and the arrows move among its atoms.
on("list", "keydown", (event) => {
  const { target, key } = event;
  const next = { ArrowRight: target.nextElementSibling, ArrowLeft: target.previousElementSibling }[key];
  if (!target.matches(".shown button") || !next?.matches("button")) return;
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
  if (target.value) return draw();
  results.stop();
  results.clear(SLOTS);
});
on("instances", "change", ({ target }) => sources.chooseInstance(target.value));
on("draw", "click", () => {
  $("results").scrollIntoView({ block: "start" });
  draw();
});
on("forget", "click", () => {
  sources.forget();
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
