// Faults to plant in the compiler and the runtime, to show that the fuzzer finds their kinds. Each is an edit that a
// process makes to one source file as it loads it, so the product has no switch for any.

export interface PlantedFault {
  readonly name: string;
  /** Relative to `packages`. */
  readonly file: string;
  /** It occurs once in the file. */
  readonly text: string;
  readonly replacement: string;
}

export const PLANTED_FAULTS: readonly PlantedFault[] = [
  {
    name: "a tile's edge: the last, partial vector of a row stops one element short",
    file: 'codegen/schedule-cpu/src/loops.ts',
    text: 'const latest = dims.sub(extent, lanes);',
    replacement: 'const latest = dims.max(dims.sub(extent, lanes + 1), 0);',
  },
  {
    name: "a block's edge: a long product drops a step from each block of its depth but the first",
    file: 'codegen/schedule-cpu/src/contraction/multiplier.ts',
    text: 'b.min(b.sub(to, firstStep), blockDepth)',
    replacement: 'b.min(b.sub(to, firstStep), b.sub(blockDepth, b.min(firstStep, 1)))',
  },
  {
    name: 'a fusion rule: two permutations of the loops are composed in the wrong order',
    file: 'flow-transforms/src/tensors/fuse-elementwise.ts',
    text: 'input.map.compose(loops)',
    replacement: 'input.map.isPermutation && loops.isPermutation ? loops.compose(input.map) : input.map.compose(loops)',
  },
  {
    name: 'buffer reuse: an update takes over a buffer that one other value still holds',
    file: 'runtime/src/buffers.ts',
    text: 'allocation.references > 1',
    replacement: 'allocation.references > 2',
  },
  {
    name: 'buffer reuse: the arena frees 64 bytes too many',
    file: 'runtime/src/arena.ts',
    text: 'size: end - start }',
    replacement: 'size: end - start + 64 }',
  },
  {
    name: 'accuracy: the exponential is off by up to 1e-4',
    file: 'codegen/kernel-ir/src/maths/exponential.ts',
    text: 'b.mulAdd(b.mul(r, r), polynomial(',
    replacement: 'b.mulAdd(b.mul(r, b.mul(r, 1.001)), polynomial(',
  },
];

export function sourceOf({ file }: PlantedFault): URL {
  return new URL(`../../../packages/${file}`, import.meta.url);
}

const asModule = (source: string): string => `data:text/javascript,${encodeURIComponent(source)}`;

/** The environment of a Node process that has the fault. Its hook is registered first, and so edits the text that tsx then reads. */
export function environmentWith(fault: PlantedFault): NodeJS.ProcessEnv {
  const [url, text, replacement] = [sourceOf(fault).href, fault.text, fault.replacement].map((each) =>
    JSON.stringify(each),
  );
  const hooks = `export async function load(url, context, next) {
    const loaded = await next(url, context);
    return url === ${url} ? { ...loaded, source: String(loaded.source).replace(${text}, ${replacement}) } : loaded;
  }`;
  const registration = `import { register } from 'node:module'; register(${JSON.stringify(asModule(hooks))});`;
  return { NODE_OPTIONS: `--import=${asModule(registration)}` };
}
