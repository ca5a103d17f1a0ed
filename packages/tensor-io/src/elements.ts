// Reads single values out of a tensor, without converting all of it.

import { elementDecoder } from '@weft/module-format';
import type { Tensor } from '@weft/module-format';

/** The value at `index` of a tensor's data, where a complex element takes two places. */
export function valueAt({ type, data }: Tensor, index: number): number | bigint {
  return elementDecoder(type)(data[index]);
}
