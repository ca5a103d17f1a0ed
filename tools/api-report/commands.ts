// Describes the commands' own arguments and flags. Those of the compiler and its passes are in docs/flags.md and docs/passes.md.
import { createSession } from '@weft/api';
import { createProgram as createWeft, Terminal } from '@weft/cli/testing';
import { namesOf } from '@weft/ir-core';
import { createProgram as createOpt } from '@weft/opt/testing';
import type { Argument, Command, Option } from 'commander';

/** A section for each command and subcommand. */
export function describeCommands(): string {
  const context = { terminal: new Terminal(process), session: createSession(), failed: false };
  const { options, passes } = context.session;
  const elsewhere = new Set([...options, ...passes].flatMap(namesOf).map((name) => `--${name}`));
  const sectionsOf = (command: Command, prefix = ''): string[] => {
    const name = prefix + [command.name(), ...command.aliases()].join('|');
    // A command that takes only a few of them has those listed.
    const takesThem = command.options.some(({ long }) => long === '--iree-hal-target-backends');
    const own = command.options.filter(({ long = '' }) => !takesThem || !elsewhere.has(long));
    const lines = [
      `# ${name}`,
      ...command.registeredArguments.map(argumentLine),
      ...own.map(optionLine).sort(),
      ...(takesThem ? ["the compiler's flags"] : []),
    ];
    return [lines.join('\n'), ...command.commands.flatMap((each) => sectionsOf(each, `${name} `))];
  };
  return `${[createWeft(context), createOpt(context)].flatMap((program) => sectionsOf(program)).join('\n\n')}\n`;
}

function argumentLine(argument: Argument): string {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return (argument.required ? `<${name}>` : `[${name}]`) + valuesOf(argument);
}

function optionLine(option: Option): string {
  return option.flags + (option.mandatory ? ', required' : '') + valuesOf(option);
}

function valuesOf({ argChoices, defaultValue }: Argument | Option): string {
  const choices = argChoices ? `, one of ${argChoices.join(' ')}` : '';
  return choices + (defaultValue === undefined ? '' : `, by default ${JSON.stringify(defaultValue)}`);
}
