// A reader's project, in which `weft` and every `@weft/*` package seem installed, but come from source.
// Samples run in this process, since each new one would take seconds to load the compiler from source.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { main as weft } from '@weft/cli';
import { capturing } from '@weft/cli/testing';
import { main as opt } from '@weft/opt';
import { vi } from 'vitest';
import { run, tsc } from '../release/commands.ts';
import { workspacePackages, workspaceRoot } from '../release/workspace.ts';

const ENTRIES = {
  '.': '@weft/api',
  './runtime': '@weft/runtime',
  './ort': '@weft/ort',
  './tensor-io': '@weft/tensor-io',
};

/** Every folder below `root` can then import the packages. */
export function install(root: string): void {
  const own = join(root, 'weft');
  mkdirSync(own);
  const exports = Object.entries(ENTRIES).map(([subpath, name], index) => {
    writeFileSync(join(own, `${index}.ts`), `export * from '${name}';`);
    return [subpath, `./${index}.ts`];
  });
  writeFileSync(join(own, 'package.json'), JSON.stringify({ type: 'module', exports: Object.fromEntries(exports) }));
  writeFileSync(join(root, 'package.json'), JSON.stringify({ type: 'module' }));

  const modules = join(root, 'node_modules');
  mkdirSync(join(modules, '@weft'), { recursive: true });
  symlinkSync(own, join(modules, 'weft'));
  symlinkSync(join(workspaceRoot, 'node_modules/@types'), join(modules, '@types'));
  for (const { folder, manifest } of workspacePackages()) symlinkSync(folder, join(modules, manifest.name));
}

async function within<Result>(folder: string, action: () => Promise<Result>): Promise<Result> {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return await action();
  } finally {
    process.chdir(before);
  }
}

/** Gives what it prints. */
export async function runScript(folder: string, name: string): Promise<string> {
  const lines: string[] = [];
  const print = (...values: unknown[]) => void lines.push(format(...values));
  const spies = (['log', 'table', 'error'] as const).map((name) => vi.spyOn(console, name).mockImplementation(print));
  try {
    await within(folder, () => import(join(folder, name)));
    return lines.join('\n');
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Gives what it prints. Any program but these three is refused, so that no sample installs or fetches anything. */
export async function runCommand(folder: string, line: string): Promise<string> {
  if (!/^(weft|weft-opt|esbuild) /.test(line) || /[|&;<>`$]/.test(line.replace(/'[^']*'| #.*/g, ''))) {
    throw new Error(`\`${line}\` can't be run here; list it under \`unrun\` in tools/docs/setups.ts, with the reason`);
  }
  const [program, ...args] = (await run('sh', ['-c', `printf '%s\\0' ${line}`], folder)).split('\0').slice(0, -1);
  if (program === 'esbuild') return run(join(workspaceRoot, 'node_modules/.bin/esbuild'), args, folder);
  const { status, stdout, stderr } = await within(folder, () => capturing(program === 'weft' ? weft : opt)(args));
  if (status !== 0) throw new Error(`\`${line}\` ended with status ${status}\n${stdout}${stderr}`);
  return stdout;
}

/** Throws what TypeScript finds wrong with these scripts. */
export async function checkTypes(root: string, files: readonly string[]): Promise<void> {
  const compilerOptions = {
    noEmit: true,
    declaration: false,
    checkJs: true,
    rootDir: '/',
    customConditions: ['weft-source'],
    types: ['node'],
    allowImportingTsExtensions: true,
    rewriteRelativeImportExtensions: false,
  };
  const base = join(workspaceRoot, 'tsconfig.base.json');
  writeFileSync(join(root, 'checked.json'), JSON.stringify({ extends: base, compilerOptions, files, include: [] }));
  await tsc(['--project', 'checked.json'], root);
}
