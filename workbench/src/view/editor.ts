// CodeMirror, set up for one rule file or sheet.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import type { Finding } from "../work/outline";

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "#005a8c" },
  { tag: [tags.number, tags.atom, tags.bool, tags.null], color: "#a64500" },
  { tag: tags.comment, color: "#5a636c", fontStyle: "italic" },
]);

// The engine counts characters, and CodeMirror counts halves of some.
function rangeOf(text: Text, { line, column, length }: Finding): { from: number; to: number } {
  const at = text.line(Math.min(line ?? 1, text.lines));
  const offset = (characters: number) => at.from + [...at.text].slice(0, characters).join("").length;
  return { from: offset((column ?? 1) - 1), to: offset((column ?? 1) - 1 + (length ?? 0)) };
}

export class Editor {
  private readonly view: EditorView;
  private readonly fromOutside = Annotation.define<boolean>();

  // With no `onEdit` it is only for reading.
  constructor(parent: HTMLElement, path: string, text: string, onEdit?: (edited: string) => void) {
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        highlightActiveLine(),
        bracketMatching(),
        /\.json$/i.test(path) ? [StreamLanguage.define(json), syntaxHighlighting(COLOURS)] : [],
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer?.types.includes("Files") }),
        EditorState.readOnly.of(!onEdit),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((one) => one.annotation(this.fromOutside)))
            onEdit?.(state.doc.toString());
        }),
      ],
    });
  }

  show(text: string) {
    const { state } = this.view;
    if (state.toText(text).eq(state.doc)) return;
    const annotations = [this.fromOutside.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: { from: 0, to: state.doc.length, insert: text }, annotations });
  }

  mark(findings: Finding[]) {
    const { state } = this.view;
    const diagnostics = findings.map((finding): Diagnostic => ({
      ...rangeOf(state.doc, finding),
      severity: finding.kind === "note" ? "info" : finding.kind,
      message: finding.message,
    }));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(finding: Finding) {
    const { from, to } = rangeOf(this.view.state.doc, finding);
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.view.focus();
  }

  destroy() {
    this.view.destroy();
  }
}
