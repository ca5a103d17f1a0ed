// What the `load` of a generated index.js does.

import type { ModelParameters } from '@weft/api';
import type { withParameters } from '@weft/api/parameters';
import { load, type Driver, type LoadOptions } from '@weft/runtime';
import { checkOptions, type OpenLocation } from '@weft/runtime/internal';
import type { Description } from '../src/description.ts';
import { openDataFile, type LocatedFile, type Source } from './data-files.ts';
import { withNames } from './named-model.ts';
import type { BaseOptions } from './types.ts';

interface Contents {
  readonly weights: Description['weights'] & LocatedFile;
  readonly parameters?: Description['parameters'] & LocatedFile;
  readonly drivers: readonly Driver[];
  /** Only a module with external parameters has the code that reads their files. */
  readonly withParameters?: typeof withParameters;
}

interface Options extends Omit<LoadOptions, 'parameters'> {
  readonly weights?: Source;
  readonly parameters?: ModelParameters;
}

const OPTIONS = [
  'onProgress',
  'signal',
  'weights',
  'threads',
  'inline',
  'device',
  'drivers',
] satisfies (keyof BaseOptions)[];

export async function loadGenerated(contents: Contents, options: Options = {}) {
  const { parameters: own, withParameters } = contents;
  checkOptions(options, withParameters ? [...OPTIONS, 'parameters'] : OPTIONS);
  const { signal } = options;
  signal?.throwIfAborted();
  const drivers = [...(options.drivers ?? []), ...contents.drivers];
  const weights = await openDataFile(contents.weights, 'weights', options.weights, signal);
  let exported: OpenLocation | undefined;
  try {
    const loadWith = (parameters: LoadOptions['parameters']) => load(weights, { ...options, drivers, parameters });
    if (!withParameters) return withNames(await loadWith([]));

    // If the two were merged key by key, a checkpoint with the wrong keys would be ignored without a word.
    const isReplaced = own?.complete && options.parameters !== undefined;
    exported = own && !isReplaced ? await openDataFile(own, 'parameters', undefined, signal) : undefined;
    const model = await withParameters(
      own && exported && { [own.scope]: exported },
      (first) => withParameters(options.parameters, (others) => loadWith([...first, ...others]), signal),
      signal,
    );
    return withNames(model);
  } finally {
    await Promise.all([weights.close(), exported?.close()]);
  }
}
