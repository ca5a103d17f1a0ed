// Puts the compiler's option declarations on the command line. Nothing here knows any one of them.

import type { Option as Declaration } from '@weft/ir-core';
import { type Command, Option } from 'commander';

const PLACEHOLDERS = { boolean: '[bool]', integer: '<n>', string: '<value>', list: '<list>' } as const;

/**
 * Spells each compiler flag as commander knows it: by its main name, and with `=true` on a bare switch, which would
 * otherwise take the next argument for its value.
 */
export function normaliseCompilerFlags(args: readonly string[], declarations: readonly Declaration[]): string[] {
  return args.map((arg) => {
    const [, name, value] = /^--([^=]+)(=.*)?$/s.exec(arg) ?? [];
    const declaration = declarations.find((each) => each.name === name || each.aliases?.includes(name));
    return declaration ? `--${declaration.name}${value ?? (declaration.kind === 'boolean' ? '=true' : '')}` : arg;
  });
}

/** Adds the declarations to a command, and pushes each flag that it meets onto `given`, for the session to check. */
export function addCompilerFlags(command: Command, declarations: readonly Declaration[], given: string[]): void {
  for (const declaration of declarations) {
    const { name, kind } = declaration;
    const option = new Option(`--${name} ${PLACEHOLDERS[kind]}`, describe(declaration)).helpGroup('Compiler flags:');
    command.addOption(option).on(`option:${name}`, (value: string) => given.push(`--${name}=${value}`));
  }
}

function describe({ help, choices, aliases, default: initial }: Declaration): string {
  const details = [
    choices && `one of ${choices.join(', ')}`,
    initial !== false && String(initial) !== '' && `default: ${initial}`,
    aliases?.length && `also ${aliases.map((alias) => `--${alias}`).join(', ')}`,
  ].filter(Boolean);
  return details.length > 0 ? `${help} (${details.join('; ')})` : help;
}
