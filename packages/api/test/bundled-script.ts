// Bundles a script of this folder, for a test to run in a plain Node process.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export async function bundleScript(name: string, outfile: string): Promise<void> {
  const entryPoints = [fileURLToPath(new URL(name, import.meta.url))];
  await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', conditions: ['weft-source'] });
}
