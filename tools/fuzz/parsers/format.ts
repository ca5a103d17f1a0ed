// What the harness needs to know of a format. Each file in `formats/` exports one, as `format`, and gives it its name.
import { readdirSync } from 'node:fs';
import type { Random } from '../random.ts';

/** Gives a changed copy of `input`, which an earlier mutator may have damaged. `other` is a seed to borrow from. */
export type Mutator = (input: Uint8Array, random: Random, other: Uint8Array) => Uint8Array;

export interface Format {
  /** How the names of its files end. Those in `--folder` become seeds too. */
  readonly extension: string;
  /** Small valid inputs. */
  seeds(): Uint8Array[] | Promise<Uint8Array[]>;
  /** Each is as likely as the others, so list one twice to favour it. */
  readonly mutators: readonly Mutator[];
  /** Mends checksums and the like. Most mutants go through it, so that they get past those checks. */
  repair?(input: Uint8Array): Uint8Array;
  /** Uses an input as the product would. It must depend on nothing else, so that a saved input fails again. */
  read(input: Uint8Array): unknown;
  /** For a format with a stated limit above 256 MiB: a buffer up to this size ends the reading, but is no fault. */
  readonly largestBuffer?: number;
  /** The errors that are a proper refusal. Any other is a fault. */
  readonly diagnostics: readonly (abstract new (...parameters: never[]) => Error)[];
}

export const FORMAT_NAMES = readdirSync(new URL('./formats', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));

export async function loadFormat(name: string): Promise<Format> {
  return ((await import(`./formats/${name}.ts`)) as { format: Format }).format;
}
