// Verifies a stored host program, so that the runtime can run it without a check at each step: every register is set before
// it is read, every index is in its table, and blocks yield what their surroundings take.

import { componentCount, ELEMENT_TYPES } from './element-type.ts';
import type { FloatOperator, Instruction, Registers, TracedValue } from './host-program.ts';
import { between, count, fields, flag, listOf, oneOf, optional, refined, text, valueForm } from './json-form.ts';
import type { Form } from './json-form.ts';

/** Checking and planning both recurse into blocks. */
const DEEPEST_BLOCK = 500;

/** Of bindings, and of scalars. One dispatch must fit in the room that a full command table leaves. */
export const MOST_DISPATCH_ARGUMENTS = 4000;

const FLOAT_OPERATORS: readonly FloatOperator[] = ['add', 'sub', 'mul', 'div', 'min', 'max', 'eq', 'lt'];

/** How many registers of each kind cross the edge of a block. */
export type Arity = Readonly<Record<keyof Registers, number>>;

/** What a program may refer to, and must take and give. */
export interface ProgramContext {
  readonly kernels: number;
  readonly globals: number;
  /** Only an initializer may fetch any. */
  readonly parameters: number;
  readonly takes: Arity;
  readonly gives: Arity;
}

const arityOf = ({ numbers, buffers }: Registers): Arity => ({ numbers: numbers.length, buffers: buffers.length });
const anyRegisters = /* @__PURE__ */ (() => fields({ numbers: listOf(count), buffers: listOf(count) }))();

/** The registers of one kind that hold a value at the point being checked, in the order in which they got it. */
class RegisterFile {
  readonly #isSet = new Set<unknown>();
  readonly #order: unknown[] = [];

  constructor(argumentCount: number) {
    for (let register = 0; register < argumentCount; register++) this.written(register);
  }

  readonly read = valueForm((register) => this.#isSet.has(register));

  readonly written: Form = (register) => {
    if (!this.#isSet.has(register)) this.#order.push(register);
    this.#isSet.add(register);
    return count(register);
  };

  /** What `form` sets is forgotten afterwards, since it may not have run. */
  scoped(form: Form): Form {
    return (value) => {
      const { length } = this.#order;
      const fault = form(value);
      for (const register of this.#order.splice(length)) this.#isSet.delete(register);
      return fault;
    };
  }
}

/** Good for one use, since it follows the registers. So the fields of each instruction are listed in the order of their effect. */
export function hostProgramForm({ kernels, globals, parameters, takes, gives }: ProgramContext): Form {
  const [numbers, buffers] = [new RegisterFile(takes.numbers), new RegisterFile(takes.buffers)];
  const [number, buffer, global] = [numbers.read, buffers.read, between(0, globals - 1)];
  const registers = (access: 'read' | 'written', arity: Arity) =>
    fields({
      numbers: listOf(numbers[access], arity.numbers, arity.numbers),
      buffers: listOf(buffers[access], arity.buffers, arity.buffers),
    });

  let depth = 0;
  const block = (yielded: Arity): Form => {
    const form = fields({ body: listOf(instruction), yields: registers('read', yielded) });
    return (value) => {
      const fault = depth++ > DEEPEST_BLOCK ? `, which is more than ${DEEPEST_BLOCK} blocks deep` : form(value);
      depth--;
      return fault;
    };
  };
  const scoped = (form: Form) => numbers.scoped(buffers.scoped(form));
  const control = (formOf: (results: Arity) => Form) =>
    refined<{ results: Registers }>(fields({ results: anyRegisters }), ({ results }) => formOf(arityOf(results)));

  const operands = { left: number, right: number, result: numbers.written };
  const binary = fields(operands);
  const traced = refined<TracedValue>(fields({ type: oneOf(ELEMENT_TYPES) }), (value) =>
    'number' in value
      ? fields({ number, type: valueForm(() => componentCount(value.type) === 1 && Object.keys(value).length === 2) })
      : fields({ buffer, shape: listOf(number) }),
  );
  const site = fields({
    line: optional(count),
    origin: optional(text),
    flops: optional(listOf(listOf(valueForm(Number.isFinite), 1))),
  });
  const forms: Record<Instruction['op'], Form> = {
    ...{ add: binary, sub: binary, mul: binary, div: binary, rem: binary, floordiv: binary, mod: binary },
    ...{ min: binary, max: binary, and: binary, or: binary, xor: binary, shl: binary, shr: binary },
    ...{ eq: binary, ne: binary, lt: binary, le: binary },
    const: fields({
      value: valueForm((value) => typeof value === 'string' && /^-?\d{1,300}$/.test(value)),
      result: numbers.written,
    }),
    float: fields({ operator: oneOf(FLOAT_OPERATORS), bits: oneOf([32, 64]), ...operands }),
    select: fields({ condition: number, ifTrue: number, ifFalse: number, result: numbers.written }),
    wrap: fields({ source: number, bits: between(0, 64), signed: flag, result: numbers.written }),
    assert: fields({ condition: number, message: text, values: listOf(number) }),
    alloc: fields({ size: number, result: buffers.written }),
    view: fields({ source: buffer, offset: number, size: optional(number), result: buffers.written }),
    release: fields({ buffer }),
    own: fields({ buffer, size: number }),
    load: fields({ global, result: buffers.written }),
    store: fields({ global, source: buffer }),
    dispatch: fields({
      kernel: between(0, kernels - 1),
      bindings: listOf(buffer, 0, MOST_DISPATCH_ARGUMENTS),
      scalars: listOf(number, 0, MOST_DISPATCH_ARGUMENTS),
      items: number,
      itemCost: number,
      scratch: number,
      site: optional(site),
      continues: optional(flag),
    }),
    read: fields({ source: buffer, size: oneOf([1, 2, 4, 8]), result: numbers.written }),
    fetch: fields({ target: buffer, parameter: between(0, parameters - 1) }),
    trace: fields({ key: text, values: listOf(traced) }),
    if: control((results) =>
      fields({
        condition: number,
        ifTrue: scoped(block(results)),
        ifFalse: scoped(block(results)),
        results: registers('written', results),
      }),
    ),
    for: control((results) =>
      fields({
        lower: number,
        upper: number,
        step: number,
        initial: registers('read', results),
        results: registers('written', results),
        counter: numbers.written,
        loop: scoped(block(results)),
      }),
    ),
    // `before` always runs, so what it sets stays set.
    while: control((results) =>
      refined<{ carried: Registers }>(fields({ carried: anyRegisters }), ({ carried }) =>
        fields({
          initial: registers('read', arityOf(carried)),
          carried: registers('written', arityOf(carried)),
          before: block(results),
          results: registers('written', results),
          condition: number,
          after: scoped(block(arityOf(carried))),
        }),
      ),
    ),
  };
  const hasOp = fields({ op: valueForm((op) => typeof op === 'string' && Object.hasOwn(forms, op)) });
  const instruction = refined<Instruction>(hasOp, ({ op }) => forms[op]);
  return block(gives);
}
