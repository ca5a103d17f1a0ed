// Writes index.js. It holds no name of a function, an input or an output: the loader reads those from the weights.

import type { DataFile, Description } from './description.ts';
import { BANNER, literal } from './text.ts';

/** Vite turns a smaller asset into a data: URL, which a content security policy may forbid. */
const VITE_INLINE_LIMIT = 4096;

export function writeEntry(description: Description, drivers: readonly string[], readsParameters: boolean): string {
  const { weights, parameters } = description;
  const imports = [
    "import { loadGenerated } from './runtime.js';",
    ...(readsParameters ? ["import { withParameters } from './parameters.js';"] : []),
    ...drivers.map((name) => `import { driver as ${name} } from './${name}.js';`),
  ];
  const members = [
    `weights: ${locatedFile(weights)}`,
    ...(parameters ? [`parameters: ${locatedFile(parameters)}`] : []),
    ...(readsParameters ? ['withParameters'] : []),
    `drivers: [${drivers.join(', ')}]`,
  ];
  return `${BANNER}${imports.join('\n')}

const contents = {
${members.map((member) => `  ${member},\n`).join('')}};

export function load(options) {
  return loadGenerated(contents, options);
}
`;
}

/** Bundlers follow only a `new URL` that is spelt out, with `import.meta.url` as its base. */
function locatedFile(file: DataFile): string {
  const path = `./${file.name}${file.size < VITE_INLINE_LIMIT ? '?no-inline' : ''}`;
  return `{
${Object.entries(file)
  .map(([key, value]) => `    ${key}: ${literal(value)},\n`)
  .join('')}    locate() {
      try {
        return new URL(${literal(path)}, import.meta.url);
      } catch {
        return undefined; // This is a bundle without import.meta.
      }
    },
  }`;
}
