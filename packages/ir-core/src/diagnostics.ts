// Messages for users, and the errors that carry them: invalid input, an unsupported feature, or a bug in Weft.
import { describeOrigin, describePosition, type Location } from './location.ts';

export { closestMatch } from '@weft/module-format';

/** An error, a warning or a remark, with its place in the source. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning' | 'remark';
  /** The first line says what is wrong. Further lines list details. */
  readonly message: string;
  readonly location?: Location;
  readonly notes?: readonly string[];
}

/** A refusal to compile. Its `message` is the diagnostic, formatted for a terminal. */
export abstract class CompileError extends Error {
  diagnostic: Diagnostic;

  constructor(message: string, location?: Location, notes?: readonly string[], options?: ErrorOptions) {
    super(message, options);
    this.diagnostic = { severity: 'error', message, location, notes };
    this.message = formatDiagnostic(this.diagnostic);
  }

  /** Places an error that was raised where no location was at hand. One that has a place keeps it. */
  at(location: Location): this {
    if (!this.diagnostic.location?.source) {
      this.diagnostic = { ...this.diagnostic, location };
      this.message = formatDiagnostic(this.diagnostic);
    }
    return this;
  }
}

/** The input is wrong. */
export class InvalidInputError extends CompileError {
  override readonly name = 'InvalidInputError';
}

/** The input may be right, but needs something that Weft lacks. */
export class UnsupportedError extends CompileError {
  override readonly name = 'UnsupportedError';
}

/** What Weft lacks is only a way to do it with a dynamic size, so fixing the sizes of the inputs may help. */
export class DynamicSizeError extends UnsupportedError {
  readonly needsStaticSize = true;
}

/** Weft is wrong. `cause` holds the original exception. */
export class InternalError extends CompileError {
  override readonly name = 'InternalError';

  constructor(during: string, cause: unknown) {
    const reason = cause instanceof CompileError ? cause.diagnostic.message : String(cause);
    const location = cause instanceof CompileError ? cause.diagnostic.location : undefined;
    const notes = ['this is a bug in Weft or in a plugin; please report it with the input and the flags'];
    super(`internal error in ${during}: ${reason}`, location, notes, { cause });
  }
}

/** An unknown flag, or a value that a flag doesn't take. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** The text that the commands print for it. */
export function formatDiagnostic({ severity, message, location, notes = [] }: Diagnostic): string {
  const position = location && describePosition(location);
  const lines = [`${position ? `${position}: ` : ''}${severity}: ${message}`];
  // A message that lists several places has no one line to show.
  if (location && !message.includes('\n')) {
    const origin = describeOrigin(location);
    lines.push(...excerpt(location), ...(origin ? [`note: from ${origin}`] : []));
  }
  return [...lines, ...notes.map((note) => `note: ${note}`)].join('\n');
}

const EXCERPT_REACH = 80;

/** The source line with a caret under it, cut short where it is long. */
function excerpt({ source, offset }: Location): string[] {
  if (!source) return [];
  const decode = (from: number, to: number): string =>
    new TextDecoder().decode(source.bytes.subarray(from, to)).replace(/[^\P{Cc}\n]/gu, ' ');
  const lineStart = offset - source.position(offset).column + 1;
  const start = Math.max(lineStart, offset - EXCERPT_REACH);
  const before = (start > lineStart ? '...' : '') + decode(start, offset);
  const [after, ...laterLines] = decode(offset, offset + EXCERPT_REACH).split('\n');
  const isCut = laterLines.length === 0 && offset + EXCERPT_REACH < source.bytes.length;
  const line = `${before}${after}${isCut ? '...' : ''}`.trimEnd();
  return line === '' ? [] : [line, `${' '.repeat(before.length)}^`];
}

/** `1 operand`, `2 operands`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
