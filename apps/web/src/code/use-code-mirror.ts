// What the editor and the read-only views share: a CodeMirror, and its look.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useLayoutEffect, useRef } from 'preact/hooks';

const highlighting = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--code-comment)' },
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: tags.typeName, color: 'var(--code-type)' },
  { tag: tags.variableName, color: 'var(--code-value)' },
  { tag: tags.labelName, color: 'var(--code-symbol)' },
  { tag: tags.meta, color: 'var(--code-symbol)' },
  { tag: [tags.number, tags.string], color: 'var(--code-literal)' },
]);

/** Colours are the page's own properties, which reach into the shadow root and follow light and dark. */
const theme = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)', fontSize: 'var(--code-size)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--code-font)', lineHeight: '1.6', outline: 'none' },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 14px 0 8px' },
  '.cm-gutters': { backgroundColor: 'var(--surface)', color: 'var(--faint)', border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 6px 0 12px' },
  '.cm-activeLine': { backgroundColor: 'transparent' },
  '&.cm-focused .cm-activeLine': { backgroundColor: 'var(--hover)' },
  '.cm-selectionMatch, .cm-searchMatch, &.cm-focused .cm-matchingBracket': { backgroundColor: 'var(--match)' },
  '.cm-panels, .cm-tooltip': { backgroundColor: 'var(--raised)', color: 'var(--text)', borderColor: 'var(--line)' },
  '.cm-panels, .cm-diagnostic': { fontFamily: 'var(--font)' },
  '.cm-textfield, .cm-button': {
    background: 'var(--surface)',
    border: '1px solid var(--edge)',
    borderRadius: '5px',
    color: 'inherit',
    fontSize: '12px',
  },
  '.cm-search [name=close]': { color: 'inherit' },
  '.cm-sign .cm-gutterElement': { padding: '0 4px 0 12px' },
  '.cm-added': { backgroundColor: 'var(--added)' },
  '.cm-removed': { backgroundColor: 'var(--removed)' },
  '.cm-gap': { backgroundColor: 'var(--hover)' },
});

export const BASICS: Extension = [
  theme,
  syntaxHighlighting(highlighting),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  search({ top: true }),
  keymap.of(searchKeymap),
];

/** `host` goes on an empty element. `view` is set before the component's own effects run. */
export function useCodeMirror() {
  const [host, view] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];
  useLayoutEffect(() => {
    // In a document CodeMirror adds a <style>, which the policy forbids. In a shadow root it adopts a style sheet.
    const root = (host.current as HTMLElement).attachShadow({ mode: 'open' });
    const created = (view.current = new EditorView({ root, parent: root }));
    return () => created.destroy();
  }, []);
  return { host, view: view as { readonly current: EditorView } };
}
