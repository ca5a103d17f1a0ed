// `--verify-diagnostics`: comments such as `// expected-error @+1 {{text}}`, checked against what was reported.

import { formatDiagnostic, InvalidInputError, type Diagnostic, type Location, type SourceFile } from '@weft/ir-core';

type Severity = Diagnostic['severity'] | 'note';

interface Expectation {
  readonly severity: Severity;
  readonly text: string;
  readonly matches: (message: string) => boolean;
  /** The line at which the diagnostic should be. Undefined for one that has no place. */
  readonly line: number | undefined;
  /** Where the comment is. */
  readonly location: Location;
  isMet: boolean;
}

const COMMENT = /expected-(error|warning|note|remark)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$/;

export class Expectations {
  private readonly expected: Expectation[] = [];
  private readonly unexpected: Diagnostic[] = [];

  constructor(source: SourceFile) {
    const lines = new TextDecoder().decode(source.bytes).split('\n');
    const comments = lines.map((line) => COMMENT.exec(line));
    const byteLength = (text: string): number => Buffer.byteLength(text);
    let lineStart = 0;
    comments.forEach((comment, index) => {
      if (comment) {
        const [, severity, isPattern, place, text] = comment;
        const location = { source, offset: lineStart + byteLength(lines[index].slice(0, comment.index)) };
        const matches = isPattern ? matcherOf(text, location) : (message: string) => message.includes(text);
        const line = place === 'unknown' ? undefined : 1 + targetOf(place, index, comments);
        this.expected.push({ severity: severity as Severity, text, matches, line, location, isMet: false });
      }
      lineStart += byteLength(lines[index]) + 1;
    });
  }

  /** Notes have no place but their diagnostic's, and are advice: they may be expected, but need not be. */
  readonly observe = (diagnostic: Diagnostic): void => {
    const { severity, message, location, notes = [] } = diagnostic;
    const line = location?.source?.position(location.offset).line;
    if (!this.meet(severity, message, line)) this.unexpected.push(diagnostic);
    for (const note of notes) this.meet('note', note, line);
  };

  /** A message for each diagnostic that was not expected, if those count, and for each expectation that was not met. */
  failures({ onlyExpected }: { onlyExpected: boolean }): string[] {
    const surprises = (onlyExpected ? [] : this.unexpected).map((each) => ({
      ...each,
      message: `unexpected ${each.severity}: ${each.message}`,
    }));
    const absences = this.expected
      .filter(({ isMet }) => !isMet)
      .map(({ severity, text, location }) => ({
        location,
        message: `expected ${severity} "${text}" was not produced`,
      }));
    return [...surprises, ...absences].map((each) => formatDiagnostic({ ...each, severity: 'error' }));
  }

  private meet(severity: Severity, message: string, line: number | undefined): boolean {
    const fitting = this.expected.filter(
      (each) => each.severity === severity && each.line === line && each.matches(message),
    );
    const chosen = fitting.find(({ isMet }) => !isMet) ?? fitting.at(0);
    if (chosen) chosen.isMet = true;
    return chosen !== undefined;
  }
}

/** The index of the line that a comment points at. `above` and `below` pass over other such comments. */
function targetOf(place: string | undefined, index: number, comments: readonly unknown[]): number {
  if (place !== 'above' && place !== 'below') return index + Number(place ?? 0);
  let target = index;
  while (comments[target]) target += place === 'above' ? -1 : 1;
  return target;
}

/** In the text of an `-re` comment, what stands in `{{` and `}}` is a regular expression. */
function matcherOf(text: string, location: Location): (message: string) => boolean {
  const parts = text.split(/\{\{(.*?)\}\}(?!\})/);
  const source = parts.map((part, at) => (at % 2 === 1 ? `(?:${part})` : part.replace(/[^\w\s]/g, '\\$&'))).join('');
  try {
    const pattern = new RegExp(source);
    return (message) => pattern.test(message);
  } catch {
    throw new InvalidInputError(`'${text}' holds an invalid regular expression`, location);
  }
}
