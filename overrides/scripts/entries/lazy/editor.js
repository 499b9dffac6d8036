// CodeMirror for Python. Loaded when a code editor first receives the focus.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Uses Pygments's classes, so that the theme highlights the editor like a static listing.
const HIGHLIGHT_STYLE = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: [tags.operator, tags.punctuation], class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
]);
// CodeMirror ends the mode earlier, at the first key other than Tab.
const TAB_FOCUS_MODE_MS = 3_600_000;

/**
 * @param {Element} parent
 * @param {import("../../learning/editor-types.js").EditorOptions} options
 * @returns {import("../../learning/editor-types.js").Editor}
 */
function createEditor(parent, { code, attributes, onChange, onRun, onLeave }) {
  /** @param {() => void} action */
  const createCommand = (action) => () => {
    action();
    return true;
  };
  let isSettingCode = false;
  const extensions = [
    keymap.of([
      { key: "Mod-Enter", run: createCommand(onRun) },
      { key: "Shift-Enter", run: createCommand(onRun) },
      { key: "Escape", run: createCommand(onLeave) },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    pythonLanguage,
    syntaxHighlighting(HIGHLIGHT_STYLE),
    indentUnit.of("    "),
    indentOnInput(),
    history(),
    lineNumbers(),
    bracketMatching(),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    EditorView.editorAttributes.of({ class: "highlight" }),
    EditorView.contentAttributes.of({ ...attributes, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && !isSettingCode) onChange(state.doc.toString());
    }),
    // Tab must move the focus, and not indent, for a reader who is tabbing through the page.
    EditorView.domEventObservers({
      focus: (_event, view) => view.setTabFocusMode(TAB_FOCUS_MODE_MS),
      mouseup: (_event, view) => view.setTabFocusMode(false),
    }),
  ];
  const view = new EditorView({ parent, state: EditorState.create({ doc: code, extensions }) });

  return {
    setCode(insert) {
      if (insert === view.state.doc.toString()) return;
      isSettingCode = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      isSettingCode = false;
    },
    focus(anchor, head) {
      if (anchor !== undefined) view.dispatch({ selection: { anchor, head } });
      view.focus();
    },
    showLine(lineNumber) {
      const { from } = view.state.doc.line(Math.min(Math.max(lineNumber, 1), view.state.doc.lines));
      view.dispatch({ selection: { anchor: from } });
      // scrollIntoView would scroll the page too.
      view.requestMeasure({
        read: () => view.lineBlockAt(from).top - 2 * view.defaultLineHeight,
        write: (top) => view.scrollDOM.scrollTo({ top }),
      });
    },
    destroy: () => view.destroy(),
  };
}

Object.assign(document.currentScript ?? {}, { createEditor });
