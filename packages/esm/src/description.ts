// What a generated index.js tells the loader about its files.

import { checksum } from '@weft/module-format';

export interface DataFile {
  readonly name: string;
  readonly size: number;
}

export interface Description {
  readonly weights: DataFile & { readonly fingerprint: string };
  /** The file of exported parameters. It is `complete` if the module needs no others. */
  readonly parameters?: DataFile & { readonly scope: string; readonly complete: boolean };
}

/** A module's header, which holds its size and a checksum that covers all the rest. */
export const FINGERPRINTED_BYTES = 32;

export function fingerprintOf(start: Uint8Array): string {
  return checksum(start.subarray(0, FINGERPRINTED_BYTES)).toString(16).padStart(8, '0');
}
