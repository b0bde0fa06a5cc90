// Colours for ASP. The classes are styled in room.css, so dark mode needs no code.
import { Decoration, EditorView, RangeSetBuilder } from "./codemirror/index.js";

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>%\*[^]*?(?:\*%|$)|%.*)`,
    String.raw`(?<string>"(?:[^"\\\n]|\\.)*")`,
    String.raw`(?<directive>#[a-z]+\+?|:[-~]|not(?![\w']))`,
    String.raw`[_']*[a-z][\w']*`,
    String.raw`(?<variable>[_']*[A-Z][\w']*|_+)`,
    String.raw`(?<number>\d\w*)`,
  ].join("|"),
  "g",
);

function coloured(state) {
  const ranges = new RangeSetBuilder();
  for (const token of state.doc.toString().matchAll(TOKEN)) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name]);
    const end = token.index + token[0].length;
    if (kind) ranges.add(token.index, end, Decoration.mark({ class: `asp-${kind}` }));
  }
  return ranges.finish();
}

export const highlighting = EditorView.decorations.compute(["doc"], coloured);
