// A throwaway copy of the workspace's packages and settings, for tests that must change them.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const workspaceRoot = fileURLToPath(new URL('../..', import.meta.url));

const copied = [
  '.gitignore',
  'eslint.config.js',
  'nx.json',
  'package.json',
  'packages',
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  'tsconfig.base.json',
];
const generated = new Set(['dist', 'node_modules', 'scratch']);

export class WorkspaceCopy {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'weft-workspace-')));

  constructor() {
    for (const name of copied) {
      cpSync(join(workspaceRoot, name), this.path(name), {
        recursive: true,
        filter: (source) => !generated.has(basename(source)),
      });
    }
    symlinkSync(join(workspaceRoot, 'node_modules'), this.path('node_modules'), 'junction');
  }

  path(relative: string): string {
    return join(this.root, relative);
  }

  /** Runs one of the workspace's tools in the copy. */
  run(tool: string, ...args: string[]): { status: number | null; stdout: string; stderr: string } {
    // An Nx that started this test has left its own workspace's paths in the environment.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('NX_'));
    const env = {
      ...Object.fromEntries(inherited),
      NX_WORKSPACE_ROOT_PATH: this.root,
      NX_CACHE_DIRECTORY: this.path('.nx/cache'),
      NX_WORKSPACE_DATA_DIRECTORY: this.path('.nx/workspace-data'),
      NX_ISOLATE_PLUGINS: 'false',
    };
    return spawnSync(join(workspaceRoot, 'node_modules/.bin', tool), args, { cwd: this.root, env, encoding: 'utf8' });
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}
