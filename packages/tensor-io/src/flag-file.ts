// Flag files: one flag a line, with comments after `#` or `//` on lines of their own.

import { splitScope } from './parameter-file.ts';
import { parseFileValue } from './values.ts';

/** The flags in a file. `locate` is given each path that they read, and says where that file is. */
export function parseFlagFile(text: string, locate: (path: string) => string): string[] {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return lines.filter((line) => !/^(#|\/\/|$)/.test(line)).map((line) => relocate(line, locate));
}

function relocate(line: string, locate: (path: string) => string): string {
  const match = /^(--[^=]+)=(["']?)(.*)\2$/.exec(line);
  if (!match) return line;
  const [, flag, , value] = match;
  if (['--module', '--flagfile', '--load-plugin'].includes(flag)) return `${flag}=${locate(value)}`;
  if (flag === '--parameters' || flag === '--iree-parameter-import') {
    const { scope = '', file } = splitScope(value);
    return `${flag}=${scope}=${/^\w\w+:/.test(file) ? file : locate(file)}`;
  }
  const file = flag === '--input' || flag === '--expected_output' ? parseFileValue(value) : undefined;
  if (!file) return `${flag}=${value}`;
  const { rawType, mode, path, arrayName } = file;
  return `${flag}=${rawType ? `${rawType}=` : ''}${mode}${locate(path)}${arrayName ? `:${arrayName}` : ''}`;
}
