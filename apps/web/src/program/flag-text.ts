// Flags as one line of text, which is how they are typed, stored and shared.
import type { Option } from '@weft/ir-core';

export const TARGET_FLAG = 'iree-hal-target-backends';

type Named = Pick<Option, 'name' | 'aliases'>;

/** Spaces part the flags, unless they are within quotes. */
export function splitFlags(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function joinFlags(flags: readonly string[]): string {
  return flags.map((flag) => (/\s/.test(flag) ? flag.replace(/=(.*)/s, '="$1"') : flag)).join(' ');
}

/** The value that `flag` gives the option, if it names it. */
function valueIn(flag: string, { name, aliases = [] }: Named): string | undefined {
  const [, given, value = 'true'] = /^--?([^=]+)(?:=(.*))?$/s.exec(flag) ?? [];
  return given === name || aliases.includes(given) ? value : undefined;
}

/** The option's value as text, by the compiler's rules: a list gathers its items, and otherwise the last flag wins. */
export function flagValue(text: string, option: Option): string {
  const values = splitFlags(text).flatMap((flag) => valueIn(flag, option) ?? []);
  if (values.length === 0) return `${option.default}`;
  return option.kind === 'list' ? values.join(',') : values[values.length - 1];
}

/** The flags with this value for the option. Its default needs no flag. */
export function withFlag(text: string, option: Option, value: string): string {
  const others = splitFlags(text).filter((flag) => valueIn(flag, option) === undefined);
  if (value === `${option.default}` || value === '') return joinFlags(others);
  return joinFlags([
    ...others,
    option.kind === 'boolean' && value === 'true' ? `--${option.name}` : `--${option.name}=${value}`,
  ]);
}
