// Text in, text out tests of passes, in the manner of FileCheck.
import type { Dialect } from './op-definition.ts';
import type { Operation } from './operation.ts';
import { Options } from './options.ts';
import { runPasses, type Pass } from './pass.ts';
import { parse } from './text/parser.ts';
import { print } from './text/printer.ts';
import { verify } from './verifier.ts';

/** Runs `passes` on `source`, matches the result against the source's `// CHECK` comments, and returns it. */
export async function checkPasses(
  source: string,
  dialects: readonly Dialect[],
  passes: readonly Pass[],
  flags: readonly string[] = [],
): Promise<string> {
  const module = parse(source, dialects);
  verify(module);
  const options = new Options(passes.flatMap((pass) => [...(pass.options ?? []), ...(pass.localOptions ?? [])]));
  options.setFlags(flags);
  await runPasses(module, passes, { options, verifyEach: true });
  const output = print(module);
  fileCheck(output, source);
  return output;
}

/**
 * Throws unless `output` matches the `CHECK:`, `CHECK-SAME:`, `CHECK-NEXT:` and `CHECK-NOT:` lines of `checks`.
 * In a pattern, `{{regex}}` matches a regular expression, `[[NAME:regex]]` names its match, and `[[NAME]]` repeats it.
 */
export function fileCheck(output: string, checks: string): void {
  const directives = [...checks.matchAll(/CHECK(-SAME|-NEXT|-NOT)?: *(.*\S)/g)];
  if (directives.length === 0) throw new Error('there are no CHECK lines');
  const variables: Record<string, string> = {};
  const fail = (message: string): never => {
    throw new Error(`${message}\n\n${output}`);
  };
  let offset = 0;
  let forbidden: string[] = [];
  const checkForbidden = (end: number): void => {
    const found = forbidden.find((text) => toRegExp(text, variables).test(output.slice(offset, end)));
    if (found !== undefined) fail(`CHECK-NOT matched: ${found}`);
    forbidden = [];
  };
  for (const [line, kind, text] of directives) {
    if (kind === '-NOT') {
      forbidden.push(text);
      continue;
    }
    const match = toRegExp(text, variables).exec(output.slice(offset)) ?? fail(`no match for ${line}`);
    const lineBreaks = output.slice(offset, offset + match.index).split('\n').length - 1;
    if (kind && lineBreaks !== (kind === '-NEXT' ? 1 : 0)) fail(`matched on the wrong line: ${line}`);
    checkForbidden(offset + match.index);
    Object.assign(variables, match.groups);
    offset += match.index + match[0].length;
  }
  checkForbidden(output.length);
}

function toRegExp(pattern: string, variables: Readonly<Record<string, string>>): RegExp {
  const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/ +/g, ' +');
  const parts = pattern.split(/(\{\{.*?\}\}|\[\[[A-Z]\w*(?::.*?)?\]\])/).map((part, position) => {
    if (position % 2 === 0) return literal(part);
    if (part.startsWith('{{')) return `(?:${part.slice(2, -2)})`;
    const [name, ...regex] = part.slice(2, -2).split(':');
    if (regex.length > 0) return `(?<${name}>${regex.join(':')})`;
    return name in variables ? `${literal(variables[name])}(?!\\w)` : `\\k<${name}>`;
  });
  return new RegExp(parts.join(''));
}

/** Parses and verifies `source`, and throws unless its custom and generic forms both read back to the same text. */
export function roundTrip(source: string, dialects: readonly Dialect[]): string {
  const read = (text: string): Operation => {
    const module = parse(text, dialects);
    verify(module);
    return module;
  };
  const module = read(source);
  const text = print(module);
  for (const form of [text, print(module, { generic: true }), print(module, { locations: true })]) {
    const again = print(read(form));
    if (again !== text) throw new Error(`this text:\n${form}\nreads back as:\n${again}`);
  }
  return text;
}
