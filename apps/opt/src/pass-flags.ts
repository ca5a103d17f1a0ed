// A flag for each pass and pipeline. Nothing here knows any one of them.

import type { CatalogueEntry } from '@weft/api';
import { addFlag, AttachedOption } from '@weft/cli/internal';
import { namesOf } from '@weft/ir-core';
import type { Command } from 'commander';

const GROUPS = { pass: 'Passes:', pipeline: 'Pipelines:' };

/** Pushes each that the command line names onto `given`, as an element of a textual pipeline. */
export function addPassFlags(command: Command, entries: readonly CatalogueEntry[], given: string[]): void {
  for (const entry of entries) {
    for (const name of namesOf(entry)) {
      const option = new AttachedOption(name, 'options', describe(entry)).helpGroup(GROUPS[entry.kind]);
      if (Object.keys(entry.options).length === 0) option.flags = `--${name}`;
      option.hideHelp(name !== entry.name);
      addFlag(command, option, (options) => given.push(options ? `${name}{${options}}` : name));
    }
  }
}

function describe({ summary, options, aliases = [] }: CatalogueEntry): string {
  const names = Object.keys(options);
  return [
    summary.replace(/\.?$/, '.'),
    ...(names.length > 0 ? [`Options: ${names.join(', ')}.`] : []),
    ...(aliases.length > 0 ? [`Also --${aliases.join(', --')}.`] : []),
  ].join(' ');
}
