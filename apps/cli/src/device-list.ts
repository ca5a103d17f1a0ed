// `--list_devices`: what this machine can run on, and what it lacks for the rest.

import { builtInDrivers, listDevices } from '@weft/api';
import { UsageError } from '@weft/ir-core';
import { WeftError } from '@weft/module-format';
import { requireDriver } from '@weft/runtime/internal';
import type { Command } from 'commander';
import { AttachedOption } from './compiler-flags.ts';
import type { Context } from './context.ts';
import { LOCAL_DEVICES } from './devices.ts';

export function addListDevicesOption(command: Command): Command {
  const help = "List this machine's devices, or one driver's, and say what is missing for the others.";
  return command.addOption(new AttachedOption('list_devices', 'driver', help));
}

/** Each line starts with a value for `--device`, or with `#`. An empty `driver` means all. */
export async function printDevices({ terminal, session }: Context, driver: string): Promise<void> {
  const isWanted = (name: string): boolean => driver === '' || name === driver;
  const { devices, unavailable } = await listDevices(builtInDrivers.filter(({ name }) => isWanted(name)));
  const rows = [
    ...devices.map(({ name, description, isSoftware }) => [name, description + (isSoftware ? ', in software' : '')]),
    ...[...LOCAL_DEVICES].filter(([name]) => isWanted(name)).map(([name, meaning]) => [`${name}://`, meaning]),
  ];
  if (rows.length === 0) {
    if (unavailable.length > 0) throw new WeftError(unavailable[0].reason);
    const target = session.targets.find(({ device }) => device === driver);
    if (target) requireDriver([target.name]);
    throw new UsageError(
      `there is no driver called ${driver}; there are ${builtInDrivers.map(({ name }) => name).join(', ')}`,
    );
  }
  const width = Math.max(...rows.map(([name]) => name.length));
  for (const [name, description] of rows) terminal.print(`${name.padEnd(width)}  ${description}`);
  for (const { driver: name, reason } of unavailable) terminal.print(`no ${name}: ${reason}`.replace(/^/gm, '# '));
}
