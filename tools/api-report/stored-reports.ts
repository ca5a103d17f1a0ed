// The reports that are committed: how fresh ones differ from them, and replacing them.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The text of each report, by its file's name. */
export type Reports = ReadonlyMap<string, string>;

export function readReports(folder: string): Reports {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return new Map(names.map((name) => [name, readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n')]));
}

export function writeReports(folder: string, reports: Reports): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, text] of reports) writeFileSync(join(folder, name), text);
}

/** For each report that differs: its name, then the lines that are gone and those that are new. */
export function differences(stored: Reports, fresh: Reports): string[] {
  return [...new Set([...stored.keys(), ...fresh.keys()])].flatMap((name) => {
    if (stored.get(name) === fresh.get(name)) return [];
    const [before, after] = [stored, fresh].map((reports) => placedLines(reports.get(name) ?? ''));
    const only = (sign: string, lines: Set<string>, others: Set<string>) =>
      [...lines].filter((line) => !others.has(line)).map((line) => `  ${sign} ${line}`);
    return [name, ...only('-', before, after), ...only('+', after, before)];
  });
}

/** A member means little alone, so each is put after its section, unless that is the first, and the declarations that it is in. */
function placedLines(text: string): Set<string> {
  const owners: string[] = [];
  let section = '';
  const lines = text.split('\n').filter((line) => !/^\s*\}?$/.test(line));
  return new Set(
    lines.map((line, at) => {
      if (line.startsWith('# ')) {
        section = at === 0 ? '' : `(${line.slice(2)}) `;
        return line;
      }
      owners.length = line.search(/\S/) / 2;
      const placed = section + [...owners, line.trim()].join(' > ');
      owners.push(/^(?:\(type only\) |abstract )*\w+ ([\w$]+)/.exec(line.trim())?.[1] ?? '');
      return placed.replace(/ \{$/, '');
    }),
  );
}
