// The types of a bundle: the declarations that its entries reach, with relative imports in place of those of workspace packages.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { tsc } from './commands.ts';
import { sourceEntries, workspaceRoot } from './workspace.ts';

/** In tsc's output, an import or export statement starts a line, and an inferred type is named by `import(…)`. */
const SPECIFIER = /(^(?:import|export)\b[^'"\n]*|\bimport\()(['"])((?:@weft|\.\.?)\/[^'"]+)\2/gm;

/** Writes `NAME.d.ts` into `outdir` for each entry, which is a source file, and the rest under `types`. */
export async function writeDeclarations(entries: Readonly<Record<string, string>>, outdir: string): Promise<void> {
  const sources = sourceEntries();
  const names = new Map(Object.entries(entries).map(([name, source]) => [source, name]));
  const stemOf = (source: string): string => relative(workspaceRoot, source).replace(/\.ts$/, '');
  const placeOf = (source: string): string => join(outdir, names.get(source) ?? join('types', stemOf(source)));

  const emitted = mkdtempSync(join(tmpdir(), 'weft-types-'));
  try {
    await emitDeclarations(Object.values(entries), emitted);
    const reached = new Set(names.keys());
    for (const source of reached) {
      const folder = dirname(placeOf(source));
      const text = readFileSync(join(emitted, `${stemOf(source)}.d.ts`), 'utf8');
      const relinked = text.replace(SPECIFIER, (_, start: string, quote: string, specifier: string) => {
        const target = sources.get(specifier) ?? resolve(dirname(source), specifier.replace(/\.js$/, '.ts'));
        reached.add(target);
        const path = relative(folder, placeOf(target)).replaceAll(sep, '/');
        return `${start}${quote}${path.startsWith('.') ? '' : './'}${path}.js${quote}`;
      });
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${placeOf(source)}.d.ts`, relinked);
    }
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}

/** Writes the declarations of `files`, and of all that they import, into `outDir`, laid out as the workspace is. */
export async function emitDeclarations(files: readonly string[], outDir: string): Promise<void> {
  const compilerOptions = {
    noCheck: true,
    emitDeclarationOnly: true,
    rootDir: workspaceRoot,
    outDir,
    types: ['node'],
    typeRoots: [join(workspaceRoot, 'node_modules/@types')],
    // tsc emits nothing for a file that it finds through node_modules.
    paths: Object.fromEntries([...sourceEntries()].map(([name, source]) => [name, [source]])),
  };
  const settings = { extends: join(workspaceRoot, 'tsconfig.base.json'), compilerOptions, files, include: [] };
  writeFileSync(join(outDir, 'tsconfig.json'), JSON.stringify(settings));
  await tsc([], outDir);
}
