// Which Weft this is. Installs from git share a version number between releases, so the sources are what tell them apart.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

const hash = createHash('sha256');

function hashSources(folder: URL): void {
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const { name } = entry;
    if (entry.isDirectory()) {
      if (!/^(node_modules|dist|fixtures|scratch|test|\..*)$/.test(name)) hashSources(new URL(`${name}/`, folder));
    } else if (/(?<!\.test)\.ts$/.test(name)) hash.update(name).update(readFileSync(new URL(name, folder)));
  }
}

hashSources(new URL('../..', import.meta.url));

export const VERSION: string = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version;
export const SOURCES_DIGEST: string = hash.digest('hex');
