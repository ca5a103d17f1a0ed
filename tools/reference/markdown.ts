// The pieces of Markdown that both references use.
import type { Option } from '@weft/ir-core';

export const NOTICE = 'This page is generated from the declarations, by `npm run reference`.';

export const code = (text: string): string => `\`${text}\``;

export const sentence = (text: string): string => text.replace(/\.?$/, '.');

export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

/** What an option takes, and what it is by default. */
export function valueCells({ kind, choices, default: initial }: Option): [values: string, initial: string] {
  const values = choices ? `${kind === 'list' ? 'any of ' : ''}${choices.map(code).join(', ')}` : kind;
  return [values, String(initial) && code(String(initial))];
}
