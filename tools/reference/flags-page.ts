// docs/flags.md: every flag of a session.
import type { Session } from '@weft/api';
import { code, NOTICE, table, valueCells } from './markdown.ts';

/** A flag goes under the first heading whose pattern it fits. */
const SECTIONS: readonly (readonly [heading: string, pattern: RegExp])[] = [
  ['Phases, targets and plugins', /^(compile-|iree-hal-|iree-plugin$)/],
  ['Input', /^iree-(input|torch|stablehlo)-|^(dim|input-shape)$/],
  ['Optimisation and the flow pipeline', /^iree-(opt|flow|global-opt|dispatch-creation|preprocessing)-/],
  ['Parameters', /^iree-parameter-/],
  ['Printing, timing and verifying', /^(mlir-|verify$)/],
  ['Others', /./],
];

export function flagsPage({ options }: Session): string {
  const sections = SECTIONS.flatMap((section) => {
    const rows = options
      .filter(({ name }) => SECTIONS.find(([, pattern]) => pattern.test(name)) === section)
      .map((option) => {
        const others = (option.aliases ?? []).map((alias) => ` Also ${code(`--${alias}`)}.`).join('');
        return [code(`--${option.name}`), ...valueCells(option), option.help + others];
      });
    return rows.length > 0 ? [`## ${section[0]}\n\n${table(['Flag', 'Takes', 'Default', 'Meaning'], rows)}`] : [];
  });
  return `# Flags

${NOTICE}

These are a session's flags. \`createSession\`, \`setFlags\`, \`weft-opt\` and each \`weft\` command that compiles take them.
[The command line](command-line.md) has the commands' own flags, and [Passes](passes.md) the options of single passes.

A boolean is turned on by its name alone, and off with \`=false\`. A list takes commas, or may be repeated.

${sections.join('\n\n')}
`;
}
