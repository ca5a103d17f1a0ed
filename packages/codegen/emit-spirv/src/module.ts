// A SPIR-V module as it is built: its ids, its sections, and its types and constants, each of which it has once.
import type { Literal, ValueType } from '@weft/kernel-ir';
import { Capability, GLSL450, Logical, Mode, OPCODES, type Opcode, type Token } from './grammar.ts';
import type { Feature } from './profile.ts';

const MAGIC = 0x07230203;

/** That of Vulkan 1.1. */
const VERSION = 0x00010300;

export type Id = Token;

/** A number is one literal word, and a string is literal text. */
export type Operand = Token | number | string;

export interface Instruction {
  readonly opcode: Opcode;
  readonly type?: Id;
  readonly result?: Id;
  readonly operands: readonly Operand[];
}

/** In the order that a module must have them. */
const SECTIONS = [
  ...['capabilities', 'extensions', 'imports', 'model', 'entryPoints'],
  ...['modes', 'names', 'decorations', 'globals', 'functions'],
] as const;

type Section = (typeof SECTIONS)[number];

export class Module {
  /** Those that it has come to need. */
  readonly features = new Set<Feature>();
  readonly #sections = new Map<Section, Instruction[]>(SECTIONS.map((name) => [name, []]));
  readonly #known = new Map<string, Id>();
  #bound = 1;

  constructor() {
    this.require(Capability.Shader);
    this.add('model', 'MemoryModel', Logical, GLSL450);
  }

  newId(): Id {
    return { text: `%${this.#bound}`, words: [this.#bound++] };
  }

  add(section: Section, opcode: Opcode, ...operands: Operand[]): void {
    this.append(section, { opcode, operands });
  }

  append(section: Section, instruction: Instruction): void {
    this.#sections.get(section)?.push(instruction);
  }

  decorate(target: Id, ...operands: Operand[]): void {
    this.add('decorations', 'Decorate', target, ...operands);
  }

  /** What `make` gives the first time that `key` is asked for. */
  once(key: string, make: () => Id): Id {
    const known = this.#known.get(key) ?? make();
    this.#known.set(key, known);
    return known;
  }

  require(capability: Token, extension?: string): void {
    this.#addOnce('capabilities', 'Capability', capability);
    if (extension) this.#addOnce('extensions', 'Extension', extension);
  }

  /** Has an entry point treat floats of one width as IEEE 754 does, in one respect. */
  controlFloats(entryPoint: Id, mode: keyof typeof Mode & keyof typeof Capability, width: number): void {
    this.require(Capability[mode], 'SPV_KHR_float_controls');
    this.add('modes', 'ExecutionMode', entryPoint, Mode[mode], width);
  }

  get glsl(): Id {
    return this.once('glsl', () => this.define('imports', 'ExtInstImport', undefined, 'GLSL.std.450'));
  }

  define(section: Section, opcode: Opcode, type: Id | undefined, ...operands: Operand[]): Id {
    const result = this.newId();
    this.append(section, { opcode, type, result, operands });
    return result;
  }

  /** A type or a constant. */
  intern(opcode: Opcode, type: Id | undefined, ...operands: Operand[]): Id {
    const key = [opcode, type?.text, ...operands.map((operand) => tokenOf(operand).text)].join(' ');
    return this.once(key, () => this.define('globals', opcode, type, ...operands));
  }

  /** Integers are unsigned, which a translation to C++ then lets wrap. A byte or a half is held sign-extended in a word. */
  typeOf({ type, lanes }: ValueType): Id {
    if (lanes > 1) return this.vector(this.typeOf({ type, lanes: 1 }), lanes);
    if (type === 'i1') return this.intern('TypeBool', undefined);
    if (type === 'f64') this.need('float64', Capability.Float64);
    if (type === 'i64') this.need('int64', Capability.Int64);
    if (type === 'f32' || type === 'f64') return this.intern('TypeFloat', undefined, type === 'f64' ? 64 : 32);
    return this.intern('TypeInt', undefined, type === 'i64' ? 64 : 32, 0);
  }

  get word(): Id {
    return this.once('word', () => this.typeOf({ type: 'i32', lanes: 1 }));
  }

  vector(element: Id, lanes: number): Id {
    return this.intern('TypeVector', undefined, element, lanes);
  }

  pointer(storage: Token, type: Id): Id {
    return this.intern('TypePointer', undefined, storage, type);
  }

  need(feature: Feature, capability: Token, extension?: string): void {
    this.features.add(feature);
    this.require(capability, extension);
  }

  /** A float must be finite. */
  constant(type: ValueType['type'], literal: Literal): Id {
    const id = this.typeOf({ type, lanes: 1 });
    if (type === 'i1') return this.intern(literal ? 'ConstantTrue' : 'ConstantFalse', id);
    const numbers =
      type === 'f32' || type === 'f64'
        ? (type === 'f32' ? Float32Array : Float64Array).of(Number(literal))
        : type === 'i64'
          ? BigUint64Array.of(BigInt(literal))
          : Uint32Array.of(Number(literal));
    const text = Object.is(numbers[0], -0) ? '-0' : String(numbers[0]);
    return this.intern('Constant', id, { text, words: [...new Uint32Array(numbers.buffer)] });
  }

  number(literal: number): Id {
    return this.constant('i32', literal);
  }

  encode(): Uint8Array {
    const words = [MAGIC, VERSION, 0, this.#bound, 0];
    for (const { opcode, type, result, operands } of this.#instructions()) {
      const own = [type, result, ...operands].flatMap((each) => (each === undefined ? [] : tokenOf(each).words));
      words.push(((own.length + 1) << 16) | OPCODES[opcode], ...own);
    }
    return new Uint8Array(Uint32Array.from(words).buffer);
  }

  /** In the syntax of SPIRV-Tools' assembler. */
  print(): string {
    const lines = this.#instructions().map(({ opcode, type, result, operands }) => {
      const texts = [...(type ? [type] : []), ...operands].map((operand) => tokenOf(operand).text);
      return [(result ? `${result.text} =` : '').padStart(8), `Op${opcode}`, ...texts].join(' ');
    });
    return `${lines.join('\n')}\n`;
  }

  #instructions(): Instruction[] {
    return [...this.#sections.values()].flat();
  }

  #addOnce(section: Section, opcode: Opcode, operand: Token | string): void {
    const isThere = this.#sections.get(section)?.some(({ operands }) => operands[0] === operand);
    if (!isThere) this.add(section, opcode, operand);
  }
}

function tokenOf(operand: Operand): Token {
  if (typeof operand === 'object') return operand;
  if (typeof operand === 'number') return { text: String(operand), words: [operand] };
  // Text ends with a zero, and is padded with more to a whole word.
  const bytes = new TextEncoder().encode(operand);
  const words = new Uint32Array((bytes.length >> 2) + 1);
  new Uint8Array(words.buffer).set(bytes);
  return { text: JSON.stringify(operand), words: [...words] };
}
