// The limits on a source, all well above what real models need. docs/limits.md lists them.
import { UnsupportedError } from './diagnostics.ts';

/** The greatest count that is allowed, and what is counted. */
export const LIMITS = {
  /** The longest array in Node 20. */
  sourceBytes: [2 ** 32 - 1, 'bytes in a source'],
  operations: [1_000_000, 'operations, with calls inlined'],
  /** A function call can take about twice as many arguments. */
  values: [65_536, 'operands, results or arguments of one operation'],
  /** As in NumPy. */
  rank: [64, 'dims in a tensor'],
  /** Kernels compute indices in 32 bits. */
  size: [2 ** 31 - 1, 'elements along one dim'],
  /** Its size in bytes is then exact as a double. Only tensors that are stored have to fit in memory. */
  elements: [2 ** 48, 'elements in a tensor'],
  // These four keep every recursion within the stack.
  brackets: [200, 'levels of nesting in types, attributes and locations'],
  regions: [100, 'levels of nesting in regions, subgraphs and calls'],
  branches: [256, 'branches between blocks and cases of scf.index_switch, in a region and those around it'],
  formulaDepth: [500, 'divisions, minima and maxima within one another in the formula of a dynamic size'],
  /** An ONNX loop's body is converted once more to learn its shapes, which doubles the time at each level. */
  loops: [8, 'ONNX loops within one another'],
  affineOperators: [256, 'products and divisions in an affine map'],
  /** A string in JavaScript ends at 512 MiB. */
  tokenBytes: [2 ** 26, 'bytes in one name, string or attribute, besides the contents of constants'],
  aliasBytes: [2 ** 26, 'bytes of text that large aliases stand for'],
  listedItems: [2 ** 22, 'items in one list of an .onnx file'],
  unrolledItems: [65_536, 'items that are written out one by one'],
  /** Each takes about a dozen operations. */
  unrolledTerms: [1024, 'terms that are written out for each element of a result'],
  /** A pad has two for each dim. */
  shapeItems: [128, 'integers in a tensor that gives a shape, axes or bounds'],
  // The formulas of sizes that depend on these two grow faster than their count.
  partSizes: [256, 'outputs of a Split whose sizes are computed'],
  runTimeAxes: [16, 'axes of one operation that are known only at run time'],
  expandedBytes: [2 ** 30, 'bytes in a splat or sparse constant that is written out'],
} as const;

export type Limit = keyof typeof LIMITS;

/** Refuses a count that is past its limit. `subject` says where, and is followed by a colon. */
export function checkLimit(limit: Limit, count: number, subject?: () => string): void {
  const [most, counted] = LIMITS[limit];
  if (count <= most) return;
  const message = `there are more than ${most.toLocaleString('en-US')} ${counted}, which is Weft's limit`;
  throw new UnsupportedError(subject ? `${subject()}: ${message}` : message);
}
