// One file in CodeMirror. Tab is not taken, so the keyboard can always leave it.
import {
  EditorState, EditorView, bracketMatching, lineNumbers, minimalSetup, placeholder, tooltips,
} from "./codemirror/index.js";
import { highlighting } from "./highlight.js";
import { layers, marking, offset } from "./marks.js";

export class Editor {
  constructor(parent, label, whenEmpty, onEdit) {
    this.extensions = [
      minimalSetup,
      lineNumbers(),
      bracketMatching(),
      highlighting,
      marking,
      placeholder(whenEmpty),
      tooltips({ parent: document.body }),
      EditorView.lineWrapping,
      EditorState.languageData.of(() => [{ commentTokens: { line: "%" } }]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // Another file, with a history of its own.
  open(text, readOnly = false) {
    const extensions = [...this.extensions, EditorState.readOnly.of(readOnly)];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  // An edit like any other, which can be undone.
  replace(text) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  mark(layer, marks) {
    this.view.dispatch({ effects: layers[layer].effect.of(marks) });
  }

  // Within the editor alone: on a phone, the page stays at the result.
  reveal(line) {
    const { top, height } = this.view.lineBlockAt(offset(this.view.state.doc, line, 1));
    const scroller = this.view.scrollDOM;
    if (top < scroller.scrollTop || top + height > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }

  goTo(line, column) {
    const anchor = offset(this.view.state.doc, line, column);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
