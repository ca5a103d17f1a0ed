// The MLIR editor. Tab leaves it, so it never traps the keyboard.
import { defaultKeymap, history, historyField, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { MOST_TEXT } from '../program/link.ts';
import type { Problem } from '../workers/compilation.ts';
import { LANGUAGES } from './languages.ts';
import { BASICS, useCodeMirror } from './use-code-mirror.ts';

export type Place = NonNullable<Problem['place']>;

/** The cursor and the undo history with which each program's editor was last left. */
const left = new Map<string, { readonly doc: string }>();
const FIELDS = { history: historyField };

interface Props {
  /** The program's. Another name needs another `key`. */
  readonly name: string;
  readonly text: string;
  readonly problems: readonly Problem[];
  /** Each new object moves the cursor there. */
  readonly reveal?: Place;
  readonly onChange: (text: string) => void;
  /** Takes what the text would have become, when a paste makes it too large to edit. */
  readonly onOverflow: (parts: readonly string[]) => void;
}

export function Editor({ name, text, problems, reveal, onChange, onOverflow }: Props) {
  const { host, view } = useCodeMirror();
  const shown = useRef<string>(null);

  useLayoutEffect(() => {
    if (text === shown.current) return;
    shown.current = text;
    const extensions = [
      BASICS,
      LANGUAGES.mlir,
      [lineNumbers(), lintGutter(), highlightActiveLine(), bracketMatching(), history()],
      placeholder('Type or paste MLIR, or drop an .onnx file.'),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'MLIR source', tabindex: '0' }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && onChange((shown.current = state.doc.toString())),
      ),
      EditorView.domEventHandlers({
        // Left to type over highlighted text, Chromium copies its colour into a style attribute, which the policy forbids.
        beforeinput({ inputType, data }, target) {
          if (inputType !== 'insertText' || data === null || target.state.selection.main.empty) return false;
          target.dispatch(target.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
          return true;
        },
        paste({ clipboardData }, { state }) {
          const pasted = clipboardData?.getData('text/plain') ?? '';
          const { from, to } = state.selection.main;
          if (state.doc.length - (to - from) + pasted.length <= MOST_TEXT) return false;
          onOverflow([state.sliceDoc(0, from), pasted, state.sliceDoc(to)]);
          return true;
        },
      }),
    ];
    const last = left.get(name);
    view.current.setState(
      last?.doc === text
        ? EditorState.fromJSON(last, { extensions }, FIELDS)
        : EditorState.create({ doc: text, extensions }),
    );
  }, [text]);
  useLayoutEffect(() => () => void left.set(name, view.current.state.toJSON(FIELDS)), []);

  useEffect(() => {
    const { state } = view.current;
    view.current.dispatch(
      setDiagnostics(
        state,
        problems.flatMap((problem) => markOf(problem, state.doc)),
      ),
    );
    // The list of problems takes its room from the editor, and may have covered the line that is being typed.
    if (problems.length > 0 && view.current.hasFocus) view.current.dispatch({ scrollIntoView: true });
  }, [problems]);

  useEffect(() => {
    if (!reveal) return;
    const anchor = offsetOf(reveal, view.current.state.doc);
    view.current.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.current.focus();
  }, [reveal]);

  return <div ref={host} class="code-host editor" />;
}

function offsetOf({ line, column }: Place, doc: Text): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

/** The compiler gives a point, and the mark covers the word that starts there. */
function markOf({ severity, message, place }: Problem, doc: Text): Diagnostic[] {
  if (!place) return [];
  const from = offsetOf(place, doc);
  const [word] = /^(?:[%@!#^"]?[\w.$]+"?|\S?)/.exec(doc.sliceString(from, from + 200)) ?? [''];
  return [{ from, to: from + word.length, severity: severity === 'remark' ? 'info' : severity, message }];
}
