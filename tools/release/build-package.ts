// Nx's `build` target: compiles the package in the given folder into its `dist`.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bakePackage } from './bake.ts';
import { tsc } from './commands.ts';

const folder = resolve(process.argv[2]);
// tsc would leave the output of a source that is gone.
rmSync(join(folder, 'dist'), { recursive: true, force: true });
await tsc([], folder);
await bakePackage(folder);
