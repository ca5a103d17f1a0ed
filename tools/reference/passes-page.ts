// docs/passes.md: every pass and pipeline that can be run by name.
import type { CatalogueEntry, Session } from '@weft/api';
import { code, NOTICE, sentence, table, valueCells } from './markdown.ts';

const HEADINGS: Readonly<Record<string, string>> = { input: 'Passes for any input', flow: 'Flow passes' };

export function passesPage({ passes: entries, options: flags }: Session): string {
  const passes = entries.filter(({ kind }) => kind === 'pass');
  const sections = [...new Set(passes.map(({ origin }) => origin))].map((origin) => {
    const rows = passes
      .filter((pass) => pass.origin === origin)
      .map((pass) => [code(pass.name), pass.isModuleWide ? 'module' : 'any', describe(pass)]);
    return `## ${HEADINGS[origin] ?? `Passes of the plugin ${code(origin)}`}\n\n${table(['Pass', 'Runs on', 'Does'], rows)}`;
  });
  const pipelines = entries.filter(({ kind }) => kind === 'pipeline').map((each) => [code(each.name), describe(each)]);
  const options = entries.flatMap((entry) =>
    Object.entries(entry.options).map(([name, option]) => {
      const isFlag = flags.some((flag) => flag.name === option.name);
      const meaning = isFlag ? `As the flag ${code(`--${option.name}`)}.` : option.help;
      return [code(entry.name), code(name), ...valueCells(option), meaning];
    }),
  );
  return `# Passes

${NOTICE}

[\`weft-opt\`](extending.md#weft-opt) runs a pass or a pipeline by its name, and so does a session's \`runPipeline\`. A pass
that runs on a module only can't be nested in \`func.func(...)\`.

## Pipelines

${table(['Pipeline', 'Does'], pipelines)}

${sections.join('\n\n')}

## Options

Write \`--pass='a=1 b=2'\`, or \`pass{a=1 b=2}\` in a textual pipeline. An option that is also a [flag](flags.md) has the flag's
value unless it is given.

${table(['Pass or pipeline', 'Option', 'Takes', 'Default', 'Meaning'], options)}
`;
}

function describe({ summary, aliases = [] }: CatalogueEntry): string {
  return sentence(summary) + (aliases.length > 0 ? ` Also ${aliases.map(code).join(', ')}.` : '');
}
