// Text to read, of any length: CodeMirror draws only the lines in view.
import { EditorState, RangeSetBuilder, type Extension, type Line } from '@codemirror/state';
import { Decoration, EditorView, gutter, GutterMarker, lineNumbers } from '@codemirror/view';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { LineKind } from '../workers/diff.ts';
import { LANGUAGES } from './languages.ts';
import { BASICS, useCodeMirror } from './use-code-mirror.ts';

interface Props {
  readonly label: string;
  readonly language: keyof typeof LANGUAGES;
}

/** With `kinds`, the text is a diff. */
export function CodeView({ label, language, text, kinds }: Props & { text: string; kinds?: readonly LineKind[] }) {
  const { host, view } = useCodeMirror();
  useLayoutEffect(() => {
    const extensions = [
      BASICS,
      LANGUAGES[language],
      kinds ? diffMarks(kinds) : lineNumbers(),
      WRAPPING,
      EditorState.readOnly.of(true),
      // Not being editable keeps a phone's keyboard away, but the text must still take the focus to scroll and search.
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ];
    view.current.setState(EditorState.create({ doc: text, extensions }));
  }, [label, language, text, kinds]);
  return <div ref={host} class="code-host" />;
}

export function BlobView({ blob, ...props }: Props & { blob: Blob }) {
  const [text, setText] = useState('');
  useEffect(() => {
    let isWanted = true;
    const reading = blob.text().catch(() => '// The browser ran out of room for this text.');
    void reading.then((read) => isWanted && setText(read.trimEnd()));
    return () => void (isWanted = false);
  }, [blob]);
  return <CodeView {...props} text={text} />;
}

/** Colour alone would not tell everyone what was added from what was removed. */
class Sign extends GutterMarker {
  constructor(private readonly sign: string) {
    super();
  }

  override toDOM(): Node {
    return document.createTextNode(this.sign);
  }
}

const SIGNS = { added: new Sign('+'), removed: new Sign('−'), gap: new Sign('⋮'), kept: null };

/** Gives attributes to each line in view. */
function lineAttributes(attributesOf: (line: Line) => Record<string, string>): Extension {
  return EditorView.decorations.of(({ viewport, state: { doc } }) => {
    const lines = new RangeSetBuilder<Decoration>();
    for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
      const line = doc.line(number);
      lines.add(line.from, line.from, Decoration.line({ attributes: attributesOf(line) }));
    }
    return lines.finish();
  });
}

const DEEPEST_HANG = 20;

/** One op of linalg is several screens wide. What is wrapped hangs under its line's own indent. */
const WRAPPING: Extension = [
  EditorView.lineWrapping,
  lineAttributes(({ text }) => {
    const hang = Math.min(text.search(/\S|$/) + 4, DEEPEST_HANG);
    return { style: `padding-left: ${hang + 1}ch; text-indent: -${hang}ch` };
  }),
];

function diffMarks(kinds: readonly LineKind[]): Extension {
  const colours = lineAttributes(({ number }) => ({ class: `cm-${kinds[number - 1]}` }));
  const signs = gutter({
    class: 'cm-sign',
    lineMarker: ({ state }, { from }) => SIGNS[kinds[state.doc.lineAt(from).number - 1]],
    initialSpacer: () => SIGNS.added,
  });
  return [colours, signs];
}
