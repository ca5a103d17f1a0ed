// `--load-plugin`. It is read ahead of the other flags, since a plugin declares some of those.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Plugin, resolvePlugin } from '@weft/api';
import { isSameFile } from '@weft/host-tools/output-files';
import { UsageError } from '@weft/ir-core';
import { messageOf, WeftError } from '@weft/module-format';
import type { Command } from 'commander';
import { readFile } from './files.ts';

/** IREE's name for the flag has its prefix. */
const FLAG = /^--?(?:iree-)?load-plugin(?:=(.*))?$/s;

/** Only for the help. */
export function addPluginOption(command: Command): Command {
  return command.option('--load-plugin <file>', 'Load a plugin from a JavaScript module; repeatable.');
}

/** The plugins that the arguments name, and the other arguments. */
export async function loadPlugins(args: readonly string[]): Promise<{ plugins: Plugin[]; rest: string[] }> {
  const [paths, rest]: string[][] = [[], []];
  for (let index = 0; index < args.length; index++) {
    const match = FLAG.exec(args[index]);
    const path = match && (match[1] ?? args.at(++index));
    if (!match) rest.push(args[index]);
    else if (!path) throw new UsageError('--load-plugin takes a path');
    else if (!paths.some((earlier) => isSameFile(earlier, path))) paths.push(path);
  }
  const plugins: Plugin[] = [];
  for (const path of paths) plugins.push(resolvePlugin(await defaultExportOf(path), `the plugin ${path}`));
  return { plugins, rest };
}

async function defaultExportOf(path: string): Promise<unknown> {
  // This says why a file can't be read more plainly than the import would.
  readFile(path);
  const exported: object = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    const advice = messageOf(error).includes("'@weft/")
      ? '\nnote: export a function instead; it is handed the toolkit, and needs no imports'
      : '';
    throw new WeftError(`cannot load the plugin ${path}: ${messageOf(error)}${advice}`);
  });
  if ('default' in exported) return exported.default;
  throw new UsageError(`the plugin ${path} has no default export`);
}
