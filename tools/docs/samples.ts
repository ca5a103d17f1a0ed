// What counts as a sample on a page, and what the page says that it prints.
import type { Block } from './markdown.ts';

export interface Sample {
  /** A command line, a script in `js` or `ts`, a `file` that later samples use, or else the language of a block that nothing runs. */
  readonly kind: string;
  readonly text: string;
  /** Must be found in what it prints. */
  readonly prints?: RegExp;
  /** The name of a file. */
  readonly name?: string;
}

/** Any spacing matches any other, and `...` stands for whatever is left out. */
function pattern(text: string): string {
  const parts = text.trim().split('...');
  return parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+')).join('[^]*');
}

/** A comment after `console.log` is a line that it prints. */
function scriptOf({ language, text }: Block): Sample {
  const lines = [...text.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => `^${pattern(line)}$`);
  return { kind: language, text, prints: new RegExp(lines.join('[^]*'), 'm') };
}

/** In a `console` block, each `$` line is followed by all that it prints. */
function sessionOf({ text }: Block): Sample[] {
  const commands = text.split(/^\$ /m).filter(Boolean);
  return commands.map((command) => {
    const [line, ...printed] = command.split('\n');
    return { kind: 'command', text: line, prints: new RegExp(`^${pattern(printed.join('\n'))}\\s*$`) };
  });
}

export function samplesOf(block: Block): Sample[] {
  const { language, text } = block;
  switch (language) {
    case 'js':
    case 'ts':
      return [scriptOf(block)];
    case 'console':
      return sessionOf(block);
    case 'sh':
      return text.split(/(?<!\\)\n/).flatMap((line) => (line.trim() ? [{ kind: 'command', text: line }] : []));
    case 'mlir': {
      const name = /^\/\/ (\w+\.mlir)\n/.exec(text)?.[1];
      return name ? [{ kind: 'file', text, name }] : [];
    }
    default:
      return [{ kind: language || 'text', text }];
  }
}
