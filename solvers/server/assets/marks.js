// The spans that findings name: lint's underlined, a result's with their lines. Each has a tooltip.
import { Decoration, EditorView, StateEffect, StateField, hoverTooltip } from "./codemirror/index.js";

// The server counts characters, and the editor halves of them.
export function offset(doc, lineNumber, column) {
  const line = doc.line(Math.min(lineNumber, doc.lines));
  return line.from + [...line.text].slice(0, column - 1).join("").length;
}

function range(doc, mark) {
  const from = offset(doc, mark.line, mark.column ?? 1);
  const to = offset(doc, mark.end_line ?? mark.line, mark.end_column ?? Infinity);
  if (to > from) return [from, to];
  // What is missing has no width, so its neighbour stands in.
  const line = doc.lineAt(from);
  return from > line.from ? [from - 1, from] : [from, Math.min(from + 1, line.to)];
}

function layer(decorate) {
  const effect = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update(marks, change) {
      const set = change.effects.find((each) => each.is(effect));
      if (!set) return marks.map(change.changes);
      const ranges = set.value.flatMap((mark) => decorate(change.newDoc, mark));
      return Decoration.set(ranges, true);
    },
    provide: (own) => EditorView.decorations.from(own),
  });
  return { effect, field };
}

function spanned(doc, mark, name) {
  const [from, to] = range(doc, mark);
  return from < to ? [Decoration.mark({ class: name, message: mark.message }).range(from, to)] : [];
}

function blamed(doc, mark) {
  const [first, last] = range(doc, mark).map((at) => doc.lineAt(at).number);
  const lines = Array.from({ length: last - first + 1 }, (_, below) => doc.line(first + below));
  const line = Decoration.line({ class: "blamed-line" });
  return [...spanned(doc, mark, "blamed"), ...lines.map((each) => line.range(each.from))];
}

export const layers = {
  lint: layer((doc, mark) => spanned(doc, mark, `underlined ${mark.level}-level`)),
  result: layer(blamed),
};

function sentence(message) {
  const paragraph = document.createElement("p");
  message.split(/`([^`]+)`/).forEach((piece, index) => {
    const part = document.createElement(index % 2 ? "code" : "span");
    paragraph.append(Object.assign(part, { textContent: piece }));
  });
  return paragraph;
}

function tooltip(view, at) {
  const messages = new Set();
  for (const { field } of Object.values(layers)) {
    view.state.field(field).between(at, at, (from, to, { spec }) => {
      if (spec.message) messages.add(spec.message);
    });
  }
  if (!messages.size) return null;
  const dom = document.createElement("div");
  dom.append(...[...messages].map(sentence));
  return { pos: at, create: () => ({ dom }) };
}

export const marking = [layers.lint.field, layers.result.field, hoverTooltip(tooltip, { hideOnChange: true })];
