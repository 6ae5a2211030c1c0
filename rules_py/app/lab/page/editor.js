// CodeMirror, as a cell has it, and the same colours for code that is only read.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { make } from "../../kit/dom.js";

/**
 * Tab indents only where that can be what is meant. Anywhere else, or after Escape, it moves on as in any form.
 * @param {import("@codemirror/state").StateCommand} command
 * @returns {import("@codemirror/view").Command}
 */
const inIndentation = (command) => (view) => {
  const { from, to } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  return (to > line.to || (from > 0 && !line.text.slice(0, from - line.from).trim())) && command(view);
};

/** @param {string} line */
const indentOf = (line) => `--indent: ${line.length - line.trimStart().length}`;

/** Tells the style sheet each line's indentation, so that one that wraps on a phone can stay under it. */
const hanging = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  return Decoration.set(
    lines.map((it) => Decoration.line({ attributes: { style: indentOf(it.text) } }).range(it.from)),
  );
});

const PYTHON = [
  hanging,
  pythonLanguage,
  syntaxHighlighting(classHighlighter),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  lineNumbers(),
  // An input method's wide space is an error that could not otherwise be seen.
  highlightSpecialChars({ addSpecialChars: /\u3000/ }),
  keymap.of([{ key: "Tab", run: inIndentation(indentMore), shift: inIndentation(indentLess) }]),
];

/** @param {{text: string, isCode: boolean, label: string, onChange: () => void, onRun: () => void}} options */
export function newEditor({ text, isCode, label, onChange, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  return new EditorView({
    doc: text,
    extensions: [
      keymap.of(["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run }))),
      isCode ? PYTHON : [],
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ],
  });
}

/** @param {string} text */
export function highlighted(text) {
  const lines = text.split("\n").map((it) => Object.assign(make("span", ""), { style: indentOf(it) }));
  let at = 0;
  highlightCode(
    text,
    pythonLanguage.parser.parse(text),
    classHighlighter,
    (part, classes) => lines[at].append(classes ? make("span", classes, part) : part),
    () => lines[at++].append("\n"),
  );
  return make("div", "rb-source-code", ...lines);
}
