// The two editors, what is chosen to be in them, and lint as one types.
import { Editor } from "./editor.js";
import { events, inWords, publicInstance } from "./server.js";
import { Work } from "./work.js";

const $ = (id) => document.getElementById(id);
const PAUSE = 160; // milliseconds without a key before lint; less would ask after every key
const OWN = "own/"; // an instance is chosen as this, as public/NAME or as kept/NAME

export class Sources {
  constructor(room, onEdit) {
    Object.assign(this, { room, onEdit });
    [[this.file, this.template], ...this.included] = room.files;
    this.ownName = this.file === "instance.lp" ? "facts.lp" : "instance.lp";
    this.work = new Work(
      `puzzlingo ${JSON.stringify([room.room, this.file])} `,
      () => ($("unsaved").hidden = false),
      (name) => {
        if (name === this.entry("program")) this.openProgram();
        else if (name === this.entry("instance") || name === "kept") this.openInstance();
        onEdit();
      },
    );
    const saving = (part) => () => {
      this.work.set(this.entry(part), this[part].text);
      this.lintSoon();
      onEdit();
    };
    this.program = new Editor($("program-editor"), this.file, "Your rules", saving("program"));
    const facts = "Facts, if they are not in the program";
    this.instance = new Editor($("instance-editor"), "Instance", facts, saving("instance"));
    this.example = room.examples.find(([title]) => title === this.work.get("example"))?.[0] ?? "";
    this.choice = this.work.get("choice");
    this.openProgram();
    this.openInstance();
  }

  entry(part) {
    return `${part} ${this.example}`;
  }

  get originals() {
    const [program, instance] = new Map(this.room.examples).get(this.example) ?? [this.template, ""];
    return { program, instance };
  }

  get kept() {
    return this.work.get("kept") ?? [];
  }

  // The chosen instance, as a request names it.
  get given() {
    const [, kind, name] = this.choice.match(/(\w+)\/([^]*)/);
    if (kind === "public") return { name, text: null };
    const kept = kind === "kept" && this.kept.find((each) => each.name === name);
    return kept || { name: this.ownName, text: this.instance.text };
  }

  // With an instance only for the commands that take one, so that more requests are equal.
  request(command, withInstance) {
    const files = [[this.file, this.program.text], ...this.included];
    return { command, files, ...(withInstance && { instance: this.given }) };
  }

  // Whether these parts of a request are what the editors have.
  isCurrent({ files, instance }) {
    const isSame = !instance || JSON.stringify(instance) === JSON.stringify(this.given);
    return isSame && (!files || files[0][1] === this.program.text);
  }

  mark(layer, marks, request) {
    const of = (name) => marks.filter((mark) => mark.file === name);
    const isShown = request?.instance?.name === this.given.name && this.given.text !== null;
    this.program.mark(layer, of(this.file));
    this.instance.mark(layer, isShown ? of(this.given.name) : []);
    if (layer === "result" && of(this.file).length) this.program.reveal(of(this.file)[0].line);
  }

  chooseExample(title) {
    this.work.set("example", (this.example = title));
    this.openProgram();
    this.openInstance();
  }

  chooseInstance(choice) {
    this.work.set("choice", (this.choice = choice));
    this.openInstance();
    this.onEdit();
  }

  openProgram() {
    if ($("example")) $("example").value = this.example;
    this.program.open(this.work.get(this.entry("program")) ?? this.originals.program);
    this.lintSoon();
  }

  async openInstance() {
    const choice = this.listInstances();
    if (choice === OWN) {
      this.instance.open(this.work.get(this.entry("instance")) ?? this.originals.instance);
      return this.lintSoon();
    }
    const { name, text } = this.given;
    this.instance.open(text ?? "% ...", true);
    const shown = text ?? (await publicInstance(name).catch((error) => `% ${inWords(error)}`));
    if (this.choice === choice) this.instance.open(shown, true);
  }

  listInstances() {
    const options = [
      ...this.room.instances.map((name) => new Option(name, `public/${name}`)),
      ...this.kept.map(({ name }) => new Option(name, `kept/${name}`)),
      new Option("one that I write", OWN),
    ];
    this.choice = (options.find(({ value }) => value === this.choice) ?? options[0]).value;
    if (this.room.isPractice) {
      $("instances").replaceChildren(...options);
      $("instances").value = this.choice;
      $("fixed").hidden = this.choice === OWN;
      $("forget").hidden = !this.choice.startsWith("kept/");
    }
    return this.choice;
  }

  // Its name as a test, or null if there are too many.
  keep(counterexample) {
    const kept = this.kept;
    let test = kept.find(({ text }) => text === counterexample.text);
    if (!test && kept.length >= this.room.mostKept) return null;
    for (let number = 1; !test; number++) {
      const name = `my test ${number}`;
      if (!kept.some((each) => each.name === name)) kept.push((test = { ...counterexample, name }));
    }
    this.work.set("kept", kept);
    this.chooseInstance(`kept/${test.name}`);
    return test.name;
  }

  forget() {
    this.work.set("kept", this.kept.filter(({ name }) => `kept/${name}` !== this.choice));
    this.chooseInstance(null);
  }

  reset() {
    this.program.replace(this.originals.program);
    if (!this.room.isPractice) this.instance.replace(this.originals.instance);
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.program.text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: this.file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  lintSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lint(), PAUSE);
  }

  // One at a time. An encoding for many instances is read alone, for one may lack a predicate.
  async lint() {
    if (this.isLinting) return this.lintSoon();
    this.isLinting = true;
    const request = this.request("lint", !this.room.isPractice);
    try {
      for await (const { html, marks } of events(request)) {
        if (!marks || !this.isCurrent(request)) continue;
        $("lint").innerHTML = html.trim();
        this.mark("lint", marks, request);
      }
    } catch (error) {
      const said = { className: "trap", textContent: `Not checked: ${inWords(error)}` };
      $("lint").replaceChildren(Object.assign(document.createElement("div"), said));
      this.mark("lint", []);
    }
    this.isLinting = false;
  }
}
