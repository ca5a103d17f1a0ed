// Puts the compiler's option declarations on the command line. Nothing here knows any one of them.

import { namesOf, type Option as Declaration, UsageError } from '@weft/ir-core';
import { type Command, Option } from 'commander';

const PLACEHOLDERS = { integer: '<n>', number: '<x>', string: '<value>', list: '<list>' } as const;

/** A flag whose value, if it has one, follows `=`. Without one, its value is empty. */
export class AttachedOption extends Option {
  constructor(name: string, placeholder: string, description: string) {
    super(`--${name} [${placeholder}]`, description);
    this.flags = `--${name}[=${placeholder}]`;
  }
}

/** Adds the declarations to a command, and pushes each flag that it meets onto `given`, for the session to check. */
export function addCompilerFlags(command: Command, declarations: readonly Declaration[], given: string[]): void {
  for (const declaration of declarations) {
    const { kind } = declaration;
    for (const name of namesOf(declaration)) {
      const option =
        kind === 'boolean'
          ? new AttachedOption(name, 'bool', describe(declaration))
          : new Option(`--${name} ${PLACEHOLDERS[kind]}`, describe(declaration));
      option.helpGroup('Compiler flags:').hideHelp(name !== declaration.name);
      addFlag(command, option, (value) => given.push(`--${name}=${kind === 'boolean' ? value || 'true' : value}`));
    }
  }
}

/** For a flag that a plugin may have named. */
export function addFlag(command: Command, option: Option, onValue: (value: string) => void): void {
  if (option.long === '--help' || command.options.some(({ long }) => long === option.long))
    throw new UsageError(`a plugin declares ${option.long}, which \`${command.name()}\` has already`);
  command.addOption(option).on(`option:${option.name()}`, onValue);
}

function describe({ help, choices, aliases, default: initial }: Declaration): string {
  const details = [
    choices && `one of ${choices.join(', ')}`,
    initial !== false && String(initial) !== '' && `default: ${initial}`,
    aliases?.length && `also ${aliases.map((alias) => `--${alias}`).join(', ')}`,
  ].filter(Boolean);
  return details.length > 0 ? `${help} (${details.join('; ')})` : help;
}
