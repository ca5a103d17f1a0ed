// The form of a small program in upstream's dialects, with its right results. In a body, `$a` stands for the type of `%a`.

export interface Program {
  /** `%a`, `%b`, ..., as `--input` takes them. A leading `?` makes every size dynamic, and `!` makes a scalar. */
  readonly inputs: readonly string[];
  /** Defines `%r`, `%s`, ..., or returns by itself. */
  readonly body: string;
  readonly outputs: readonly string[];
  /** What comes before `@main`. */
  readonly globals?: string;
}

/** A generic over the loops `i` and `j`, or as many as `iterators` has letters: `p` for parallel, `r` for reduction. */
export function generic(iterators: string, maps: string, inputs: string, outputs: string, body: string): string {
  const loops = [...'ij'].slice(0, iterators.length);
  const kinds = [...iterators].map((kind) => (kind === 'p' ? '"parallel"' : '"reduction"'));
  const typesOf = (names: string): string => names.replaceAll('%', '$');
  const texts = maps.split(';').map((results) => `affine_map<(${loops}) -> (${results})>`);
  return `linalg.generic {indexing_maps = [${texts}], iterator_types = [${kinds}]}
    ${inputs && `ins(${inputs} : ${typesOf(inputs)})`} outs(${outputs} : ${typesOf(outputs)}) { ${body} } -> (${typesOf(outputs)})`;
}

export const SUM = '^bb0(%x: i32, %o: i32): %n = arith.addi %o, %x : i32 linalg.yield %n : i32';
export const INDICES = '%c0 = arith.constant 0 : index %c1 = arith.constant 1 : index %c2 = arith.constant 2 : index';
export const MATRIX = '2x3xi32=1 2 3 4 5 6';
