import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Message } from "../../engine/errors.ts";
import { reveal } from "../state/appearance.ts";
import { warnings } from "../state/session.ts";
import { edit, problems, text, stepHistory } from "../state/document.ts";
import { changedRange } from "../text/difference.ts";
import { Messages } from "../widgets/messages.tsx";
import { complete, hoverHelp } from "./help.ts";
import { language } from "./language.ts";

/** Marks a change that came from undo, the canvas or a panel, and so is in the text already. */
const fromOutside = Annotation.define<boolean>();
const messages = () => (problems.value.length > 0 ? problems.value : warnings.value);

/** Where the editor was when its panel was last closed. */
let lastCursor = 0;

function makeView(parent: HTMLElement): EditorView {
  return new EditorView({
    parent,
    doc: text.value,
    selection: { anchor: Math.min(lastCursor, text.value.length) },
    extensions: [
      ...[language, lineNumbers(), highlightSpecialChars(), bracketMatching(), closeBrackets(), indentOnInput()],
      ...[autocompletion({ override: [complete], icons: false }), hoverHelp, search({ top: true })],
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...searchKeymap, ...defaultKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scenario text", tabindex: "0" }),
      // The browser's own menu, and a phone's gestures, ask for undo in this way.
      EditorView.domEventHandlers({
        beforeinput({ inputType }) {
          if (inputType.startsWith("history")) stepHistory(inputType === "historyUndo" ? "undo" : "redo");
          return inputType.startsWith("history");
        },
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        lastCursor = state.selection.main.head;
        if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) {
          void edit(state.doc.toString(), "typing");
        }
      }),
    ],
  });
}

/** Replaces only the stretch that differs, and goes there. */
function follow(view: EditorView, next: string): void {
  const present = view.state.doc.toString();
  if (present === next) return;
  const changes = changedRange(present, next);
  const isOther = changes.insert.length > next.length / 2;
  view.dispatch({
    changes,
    selection: { anchor: isOther ? 0 : changes.from + changes.insert.length },
    scrollIntoView: true,
    annotations: fromOutside.of(true),
  });
}

function stretch(view: EditorView, { offset, length }: Pick<Message, "offset" | "length">) {
  const size = view.state.doc.length;
  return { from: Math.min(offset, size), to: Math.min(offset + Math.max(1, length), size) };
}

function underline(view: EditorView, all: readonly Message[]): void {
  const placed = all.filter(({ line }) => line > 0);
  const diagnostics = placed.map((one) => ({ ...stretch(view, one), severity: one.severity, message: one.text }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function Editor() {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!parent.current) return;
    const view = makeView(parent.current);
    view.dispatch({ scrollIntoView: true });
    const stops = [
      effect(() => follow(view, text.value)),
      effect(() => underline(view, messages())),
      effect(() => {
        if (!reveal.value) return;
        const { from, to } = stretch(view, reveal.value);
        reveal.value = undefined;
        view.dispatch({
          selection: { anchor: from, head: to },
          effects: EditorView.scrollIntoView(from, { y: "center" }),
        });
        view.focus();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      view.destroy();
    };
  }, []);
  return (
    <>
      <div class="editor" ref={parent} />
      <div class="editor-messages" aria-live="polite">
        <Messages messages={messages()} />
      </div>
    </>
  );
}
