// Completes a kernel's WGSL for the way that its tensors lie. A view may start at any byte, a tensor may span several buffers,
// and several tensors may share one, and none of that is known until a call is planned.

import type { Accessor, BindingUse, KernelVariant } from './kernels.ts';

/** A run of memory that takes `parts` storage bindings in a row. */
export interface Slot {
  readonly parts: number;
  readonly isWritten: boolean;
}

/** Where one tensor lies among the bound buffers. */
export interface Placement {
  readonly slot: number;
  /** The most of these that divides the tensor's byte offset in its slot. */
  readonly alignment: 1 | 4 | 16;
}

/** The buffers that a launch binds, and where its tensors lie in them. */
export interface Layout {
  readonly slots: readonly Slot[];
  /** For each of the kernel's bindings. */
  readonly placements: readonly Placement[];
}

interface Device {
  /** Of each part of a slot but the last: a power of two. */
  readonly partBytes: number;
  readonly hasF16: boolean;
}

/** Each tensor is a buffer of its own, as is usual. */
export function plainLayout({ bindings }: KernelVariant): Layout {
  return {
    slots: bindings.map(({ accessors }) => ({ parts: 1, isWritten: accessors.some(isStore) })),
    placements: bindings.map((_, slot) => ({ slot, alignment: 16 })),
  };
}

/** The words of the uniform `launch`. Its zero is one that no compiler can see through. */
export function launchWords(groups: number, scalars: readonly number[], byteOffsets: readonly number[]): number[] {
  return [groups, 0, ...scalars, ...byteOffsets];
}

/** A whole shader. Binding 0 of group 0 is the uniform, and the slots' parts follow. */
export function link(kernel: KernelVariant, { slots, placements }: Layout, device: Device): string {
  const uses = kernel.bindings.map((use, at) => ({ ...use, ...placements[at] }));
  const memories = slots.map((slot, at) => {
    const element = elementFor(
      uses.filter((use) => use.slot === at),
      device,
    );
    return new Memory(`buffer${at}`, slot, element, device.partBytes);
  });
  const fields = [
    ...['groups', 'zero'].map((name) => `${name}: i32`),
    ...Array.from({ length: kernel.scalarCount }, (_, at) => `scalar${at}: i32`),
    ...uses.map(({ position }) => `offset${position}: u32`),
  ];
  return [
    ...(memories.some(({ element }) => element === 'f16') ? ['enable f16;'] : []),
    ...kernel.features.map((name) => `${name === 'subgroups' ? 'enable' : 'requires'} ${name};`),
    `struct Launch { ${fields.join(', ')} }`,
    ...['var<uniform> launch: Launch;', ...memories.flatMap((memory) => memory.declarations())].map(
      (declaration, at) => `@group(0) @binding(${at}) ${declaration}`,
    ),
    ...uses.flatMap((use) => accessorsOf(use, memories[use.slot])),
    '',
    kernel.source,
  ].join('\n');
}

type Use = BindingUse & Placement;

const ELEMENT_BYTES = { f16: 2, i32: 4, 'atomic<i32>': 4, vec4i: 16 };
type Element = keyof typeof ELEMENT_BYTES;

const isStore = (accessor: Accessor): boolean => accessor.startsWith('store');

/** Threads that store parts of one word need atomics, and those that store parts of one vector need an array of words. */
function elementFor(uses: readonly Use[], { hasF16 }: Device): Element {
  const accessors = uses.flatMap((use) => use.accessors);
  const storesHalves = ({ holdsHalves, accessors }: Use) =>
    holdsHalves && accessors.every((each) => each === 'store16');
  if (hasF16 && uses.every(storesHalves)) return 'f16';
  const storesFields = ({ accessors, alignment }: Use) =>
    accessors.some((each) => each === 'store8' || each === 'store16' || (isStore(each) && alignment === 1));
  if (uses.some(storesFields)) return 'atomic<i32>';
  const allowsVectors = uses.every(({ alignment }) => alignment === 16) && !accessors.includes('store');
  return allowsVectors && accessors.some((each) => each.endsWith('4')) ? 'vec4i' : 'i32';
}

class Memory {
  constructor(
    private readonly name: string,
    private readonly slot: Slot,
    readonly element: Element,
    private readonly partBytes: number,
  ) {}

  declarations(): string[] {
    const access = this.slot.isWritten ? 'read_write' : 'read';
    return this.#arrays().map((name) => `var<storage, ${access}> ${name}: array<${this.element}>;`);
  }

  /** A statement that does something with the element at a u32 index. */
  at(index: string, use: (element: string) => string): string {
    const [arrays, length] = [this.#arrays(), this.partBytes / ELEMENT_BYTES[this.element]];
    if (arrays.length === 1) return use(`${arrays[0]}[${index}]`);
    const cases = arrays.map(
      (array, part) => `${part > 0 ? `case ${part}u` : 'default'} { ${use(`${array}[element % ${length}u]`)} }`,
    );
    return `let element = ${index}; switch element / ${length}u { ${cases.join(' ')} }`;
  }

  #arrays(): string[] {
    const { parts } = this.slot;
    return Array.from({ length: parts }, (_, part) => (parts > 1 ? `${this.name}_part${part}` : this.name));
  }
}

/** `word` takes an index from the word that holds a tensor's first byte. */
type Helper = Accessor | 'word';

const SIGNATURES: Record<Helper, string> = {
  word: '(i: i32) -> i32',
  load: '(i: i32) -> i32',
  load4: '(i: i32) -> vec4i',
  store: '(i: i32, value: i32)',
  store4: '(i: i32, value: vec4i)',
  store8: '(i: i32, value: i32)',
  store16: '(i: i32, value: i32)',
};

function accessorsOf({ position, accessors, alignment }: Use, memory: Memory): string[] {
  const [needed, offset, { element }] = [new Set<Helper>(accessors), `launch.offset${position}`, memory];
  const call = (helper: Helper, ...operands: string[]): string => {
    needed.add(helper);
    return `${helper}_${position}(${operands.join(', ')})`;
  };
  const four = (each: (at: number) => string): string[] => [0, 1, 2, 3].map(each);
  const [wordIndex, vectorIndex] = [`${offset} / 4u + u32(i)`, `${offset} / 16u + u32(i) / 4u`];
  const loadWord = (): string =>
    element === 'vec4i'
      ? memory.at(vectorIndex, (vector) => `return ${vector}[i & 3];`)
      : memory.at(wordIndex, (word) => (element === 'i32' ? `return ${word};` : `return atomicLoad(&${word});`));
  // Other threads leave this field alone, so its old value can be flipped to the new one.
  const storeField = (bytes: number): string =>
    `let byte = ${offset} + u32(i) * ${bytes}u; let shift = byte % 4u * 8u; ` +
    memory.at('byte / 4u', (word) => {
      const change = `((atomicLoad(&${word}) >> shift) ^ value) & ${2 ** (8 * bytes) - 1}`;
      return `atomicXor(&${word}, (${change}) << shift);`;
    });

  const bodyOf = (helper: Helper): string => {
    switch (helper) {
      case 'word':
        return loadWord();
      case 'load': {
        if (alignment > 1) return loadWord();
        const [low, high] = [call('word', 'i'), call('word', 'i + 1')];
        return `let shift = ${offset} % 4u * 8u; return i32(u32(${low}) >> shift) | (${high} << (32u - shift));`;
      }
      case 'load4':
        if (element === 'vec4i') return memory.at(vectorIndex, (vector) => `return ${vector};`);
        return `return vec4i(${four((at) => call('load', `i + ${at}`)).join(', ')});`;
      case 'store':
        if (alignment === 1)
          return four((at) => `${call('store8', `i * 4 + ${at}`, `value >> ${8 * at}u`)};`).join(' ');
        return memory.at(wordIndex, (word) =>
          element === 'i32' ? `${word} = value;` : `atomicStore(&${word}, value);`,
        );
      case 'store4':
        if (element === 'vec4i') return memory.at(vectorIndex, (vector) => `${vector} = value;`);
        return four((at) => `${call('store', `i + ${at}`, `value[${at}]`)};`).join(' ');
      case 'store8':
        return storeField(1);
      case 'store16':
        if (element !== 'f16') return storeField(2);
        return memory.at(`${offset} / 2u + u32(i)`, (half) => `${half} = bitcast<vec2h>(value).x;`);
    }
  };
  const functions: string[] = [];
  for (const helper of needed) functions.push(`fn ${helper}_${position}${SIGNATURES[helper]} { ${bodyOf(helper)} }`);
  return functions;
}
