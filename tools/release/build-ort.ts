// Builds @weft/ort. It is bundled with the parts of Weft that it uses, so that it alone can stand in for
// onnxruntime's packages.
import { readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { baking } from './bake.ts';
import { tsc } from './commands.ts';

/** The other declarations are of its insides, and name packages that it does not depend on. */
const PUBLIC_TYPES = ['index.d.ts', 'env.d.ts', 'inference-session.d.ts'];

process.chdir(fileURLToPath(new URL('../../packages/ort', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
await tsc(['--emitDeclarationOnly'], '.');
for (const file of readdirSync('dist')) if (!PUBLIC_TYPES.includes(file)) rmSync(`dist/${file}`);

await build({
  absWorkingDir: process.cwd(),
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  conditions: ['weft-source'],
  external: ['onnxruntime-common'],
  plugins: [baking],
});
