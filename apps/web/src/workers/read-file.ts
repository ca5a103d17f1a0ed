// Reads a file that the user chose, perhaps a long time ago.
import { WeftError } from '@weft/module-format';

/** A browser refuses a file that has been written since, and blames permissions. */
export function readFile(file: File): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch((cause: unknown) => {
    if (!(cause instanceof DOMException)) throw cause;
    throw new WeftError(`${file.name} has changed or moved, or is too large to read; choose it again`, { cause });
  });
}
