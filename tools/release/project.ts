// A user's project: an empty folder outside the checkout, into which packages are installed.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, tsc } from './commands.ts';

/** Without what `npm run` and pnpm add, which would lead Node and npm back to the checkout. The user's npm settings stay. */
export const environment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_PATH|NODE_OPTIONS|npm_config_(local_)?prefix)$/.test(name)),
);

/**
 * Weft holds no name on npm, so the scope gets a registry that does not exist. npm looks ahead there even for packages that it has
 * tarballs of, and would wait a minute for each.
 */
const NO_REGISTRY = [
  '--@weft:registry=file:///no-registry',
  '--fetch-retry-mintimeout=1',
  '--fetch-retry-maxtimeout=1',
];
const INSTALL = ['install', ...NO_REGISTRY, '--no-audit', '--no-fund', '--loglevel=error'];

export class Project {
  constructor(readonly folder: string) {
    mkdirSync(folder);
    this.write('package.json', JSON.stringify({ private: true, type: 'module' }));
  }

  write(name: string, contents: string | Uint8Array): void {
    writeFileSync(join(this.folder, name), contents);
  }

  /** Takes paths of tarballs, git URLs and npm's flags. Nothing that it installs may have an install script. */
  async install(...args: string[]): Promise<void> {
    await run('npm', [...INSTALL, '--prefer-offline', ...args], this.folder, environment);
    const lock: { packages: Record<string, { hasInstallScript?: boolean }> } = JSON.parse(
      readFileSync(join(this.folder, 'package-lock.json'), 'utf8'),
    );
    const scripted = Object.keys(lock.packages).filter((path) => lock.packages[path].hasInstallScript);
    assert.deepEqual(scripted, [], 'these have install scripts');
  }

  /** Runs an installed command, by its path, as `npx` would fetch one that is missing. */
  command(name: string, ...args: string[]): Promise<string> {
    const cache = { XDG_CACHE_HOME: join(this.folder, 'cache') };
    return run(join(this.folder, 'node_modules/.bin', name), args, this.folder, { ...environment, ...cache });
  }

  /** Writes a script and runs it. Gives the JSON that it prints. */
  async script(name: string, source: string): Promise<unknown> {
    this.write(name, source);
    const cache = { XDG_CACHE_HOME: join(this.folder, 'cache') };
    return JSON.parse(await run(process.execPath, [name], this.folder, { ...environment, ...cache }));
  }

  /** As `script`, once tsc has accepted the source and all the declarations that it reaches, for Node and for a bundler. */
  async typedScript(stem: string, source: string): Promise<unknown> {
    this.write(`${stem}.ts`, source);
    const flags = [`${stem}.ts`, '--strict', '--noEmit', '--target', 'es2023'];
    await tsc([...flags, '--module', 'nodenext'], this.folder);
    await tsc([...flags, '--module', 'esnext', '--moduleResolution', 'bundler'], this.folder);
    return this.script(`${stem}.js`, source);
  }
}
