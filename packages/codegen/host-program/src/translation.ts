// The state of translating one function: which registers hold each value of the IR.

import { byteWidth, DYNAMIC } from '@weft/ir-core';
import type { Block, Dim, OpDefinition, Operation, UnsupportedOps, Value } from '@weft/ir-core';
import type { BufferRegister, DispatchSite, NumberRegister, Registers } from '@weft/module-format';
import type { GlobalTable } from './globals.ts';
import { ProgramBuilder } from './program-builder.ts';

/** How to run a kernel. */
export interface KernelLaunch {
  /** Its position in the target's kernel table. */
  readonly kernel: number;
  /** How many independent work items it has. With none, it is not run. */
  readonly items: Dim;
  /** The estimated cost of one item, in multiply-adds. */
  readonly itemCost: Dim;
  /** Bytes of private memory that each thread needs. */
  readonly scratch: Dim;
  /** Scalars that follow the executable's own. */
  readonly constants?: readonly number[];
}

/** How to run what a target made of a `flow.executable`. */
export interface ExecutableLaunch {
  /** The symbol that stands, in the sizes here, for each of its scalar arguments in turn. */
  readonly scalars: readonly Dim[];
  /** In order. Each gets all the bindings. */
  readonly launches: readonly KernelLaunch[];
  /** The bytes of each buffer that the launches share. These are bindings too, after the results. */
  readonly workspaces?: readonly Dim[];
  /** Sizes that the kernels can take only up to `most`. Past that, a call fails with `message`, in which `{0}` is the size. */
  readonly limits?: readonly { readonly size: Dim; readonly most: number; readonly message: string }[];
}

/** Translates one op, and binds its results. */
export type Rule = (op: Operation, translation: Translation) => void;
export type Rules = readonly (readonly [OpDefinition, Rule])[];

/** What the translations of a module's functions share. */
export interface ModuleContext {
  readonly rules: ReadonlyMap<OpDefinition, Rule>;
  readonly globals: GlobalTable;
  readonly unsupported: UnsupportedOps;
  launchOf(executable: string): ExecutableLaunch & Pick<DispatchSite, 'flops'>;
}

/** Where a value is. A scalar has no buffer and one number; a tensor's numbers are its dynamic sizes. */
export interface Place {
  readonly buffer?: BufferRegister;
  readonly numbers: readonly NumberRegister[];
}

export class Translation {
  readonly builder = new ProgramBuilder();
  readonly #places = new Map<Value, Place>();

  constructor(readonly module: ModuleContext) {}

  /** Translates all of a block but its terminator, and returns that. */
  translate(block: Block): Operation {
    for (const op of block.operations.slice(0, -1)) {
      const rule = this.module.rules.get(op.definition);
      const stranger = [...op.operands, ...op.results].find(
        ({ type }) => !HOST_TYPES.has(type.kind === 'float' ? type.text : type.kind),
      );
      if (rule && !stranger) {
        rule(op, this);
      } else {
        this.refuse(op, stranger && `${op.name} on ${stranger.type.text}`);
      }
    }
    return block.terminator;
  }

  /** Notes an op that the host can't run, and carries on, so that one error can list them all. */
  refuse(op: Operation, label = op.name): void {
    this.module.unsupported.add(op, { label: `${label}, outside a dispatch` });
    this.declare(op.results);
  }

  bind(value: Value, place: Place): void {
    this.#places.set(value, place);
  }

  placeOf(value: Value): Place {
    const place = this.#places.get(value);
    if (!place) throw new Error(`a value of type ${value.type.text} is used before it is defined`);
    return place;
  }

  number(value: Value): NumberRegister {
    return this.placeOf(value).numbers[0];
  }

  numbers(values: readonly Value[]): NumberRegister[] {
    return values.map((value) => this.number(value));
  }

  buffer(value: Value): BufferRegister {
    const { buffer } = this.placeOf(value);
    if (buffer === undefined) throw new Error(`${value.type.text} is not a tensor`);
    return buffer;
  }

  /** Every size of a tensor, whose dynamic ones are `dynamic`. */
  sizes(value: Value, dynamic = this.placeOf(value).numbers): NumberRegister[] {
    let next = 0;
    return value.tensorType.shape.map((size) => (size === DYNAMIC ? dynamic[next++] : this.builder.constant(size)));
  }

  byteSize(value: Value, dynamic = this.placeOf(value).numbers): NumberRegister {
    const { shape, element } = value.tensorType;
    const fixed = shape.reduce((product, size) => (size === DYNAMIC ? product : product * BigInt(size)), 1n);
    const bytes = this.builder.constant(fixed * BigInt(byteWidth(element)));
    return dynamic.reduce((product, size) => this.builder.binary('mul', product, size), bytes);
  }

  /** Gives values fresh registers, for control flow or a caller to fill. Each of `twins` shares them. */
  declare(values: readonly Value[], twins: readonly Value[] = []): Registers {
    const places = values.map(({ type }): Place => {
      if (type.kind !== 'tensor') return { numbers: [this.builder.newNumber()] };
      const numbers = type.shape.filter((size) => size === DYNAMIC).map(() => this.builder.newNumber());
      return { buffer: this.builder.newBuffer(), numbers };
    });
    for (const list of [values, twins]) list.forEach((value, position) => this.bind(value, places[position]));
    return registersOf(places);
  }

  /** Registers that hand values across the edge of a block. That moves a reference, so each tensor gets a new one. */
  pass(values: readonly Value[]): Registers {
    const { numbers, buffers } = registersOf(values.map((value) => this.placeOf(value)));
    return { numbers, buffers: buffers.map((buffer) => this.builder.view(buffer)) };
  }
}

const HOST_TYPES: ReadonlySet<string> = new Set(['tensor', 'integer', 'index', 'f32', 'f64']);

function registersOf(places: readonly Place[]): Registers {
  return { numbers: places.flatMap(({ numbers }) => numbers), buffers: places.flatMap(({ buffer }) => buffer ?? []) };
}
