// The ops on tensors that need no kernel: constants, globals, views, sizes and read-backs.

import { flowTensor } from '@weft/dialect-flow';
import { arith, scalarValueOf, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { byteWidth, elementOf } from '@weft/ir-core';
import type { Value } from '@weft/ir-core';
import type { BufferRegister, ElementType, NumberRegister, TracedValue } from '@weft/module-format';
import { wrapTo } from './integers.ts';
import type { Rule, Rules, Translation } from './translation.ts';

/** Binds a tensor, whose dynamic sizes are `sizes`, to a new buffer, or to the global that it will define. */
export function allocate(translation: Translation, value: Value, sizes: readonly NumberRegister[]): BufferRegister {
  const home = sizes.length === 0 ? homeOf(translation, value) : undefined;
  if (home !== undefined) return loadGlobal(translation, value, home);
  const buffer = translation.builder.newBuffer();
  translation.builder.emit({ op: 'alloc', result: buffer, size: translation.byteSize(value, sizes) });
  translation.bind(value, { buffer, numbers: sizes });
  return buffer;
}

function homeOf(translation: Translation, value: Value): number | undefined {
  const { globals } = translation.module;
  for (const { user } of value.uses) {
    if (util.store.is(user) && globals.isDefinition(user))
      return globals.named(util.store.read(user).global, value.tensorType);
    const home = flowTensor.reshape.is(user) ? homeOf(translation, user.result) : undefined;
    if (home !== undefined) return home;
  }
  return undefined;
}

function loadGlobal(translation: Translation, value: Value, global: number): BufferRegister {
  const buffer = translation.builder.newBuffer();
  translation.builder.emit({ op: 'load', result: buffer, global });
  translation.bind(value, { buffer, numbers: [] });
  return buffer;
}

/** The bytes in `source` before the element at `position`. */
function offsetOf(translation: Translation, source: Value, position: readonly NumberRegister[]): NumberRegister {
  const { builder } = translation;
  const sizes = translation.sizes(source);
  const elements = position.reduce(
    (outer, index, axis) => builder.binary('add', builder.binary('mul', outer, sizes[axis]), index),
    builder.constant(0),
  );
  return builder.binary('mul', elements, builder.constant(byteWidth(source.tensorType.element)));
}

const constant: Rule = (op, translation) => {
  const { value } = arith.constant.read(op);
  if (value.kind === 'dense') loadGlobal(translation, op.result, translation.module.globals.constant(value));
  else {
    const number = value.kind === 'float' ? BigInt.asIntN(value.type.width, value.bits) : value.value;
    translation.bind(op.result, { numbers: [translation.builder.constant(number)] });
  }
};

const load: Rule = (op, translation) => {
  const { globals } = translation.module;
  const parameter = globals.transientParameter(op);
  if (parameter === undefined) {
    loadGlobal(translation, op.result, globals.named(util.load.read(op).global, op.result.tensorType));
  } else translation.builder.emit({ op: 'fetch', target: allocate(translation, op.result, []), parameter });
};

const store: Rule = (op, translation) => {
  const { global: name, value } = util.store.read(op);
  const global = translation.module.globals.named(name, value.tensorType);
  translation.builder.emit({ op: 'store', global, source: translation.buffer(value) });
};

const dim: Rule = (op, translation) => {
  const { source, axis } = tensor.dim.read(op);
  translation.bind(op.result, { numbers: [translation.sizes(source)[Number(scalarValueOf(axis))]] });
};

const empty: Rule = (op, translation) => {
  allocate(translation, op.result, translation.numbers(flowTensor.empty.read(op).resultSizes));
};

const reshape: Rule = (op, translation) => {
  const { source, resultSizes } = flowTensor.reshape.read(op);
  translation.bind(op.result, { buffer: translation.buffer(source), numbers: translation.numbers(resultSizes) });
};

const slice: Rule = (op, translation) => {
  const { source, start, resultSizes } = flowTensor.slice.read(op);
  const [offset, numbers] = [
    offsetOf(translation, source, translation.numbers(start)),
    translation.numbers(resultSizes),
  ];
  const buffer = translation.builder.view(translation.buffer(source), offset, translation.byteSize(op.result, numbers));
  translation.bind(op.result, { buffer, numbers });
};

const readBack: Rule = (op, translation) => {
  const { builder } = translation;
  const { source, indices } = flowTensor.load.read(op);
  const size = ([1, 2, 4, 8] as const).find((bytes) => bytes === byteWidth(op.result.type));
  if (!size) return translation.refuse(op, `${op.name} of ${op.result.type.text}`);
  const position = translation.sizes(source).map((extent, axis) => {
    const last = builder.binary('add', extent, builder.constant(-1));
    return builder.binary('max', builder.binary('min', translation.number(indices[axis]), last), builder.constant(0));
  });
  const result = builder.newNumber();
  const element = builder.view(translation.buffer(source), offsetOf(translation, source, position));
  builder.emit({ op: 'read', result, source: element, size });
  translation.bind(op.result, { numbers: [wrapTo(translation, result, op.result.type)] });
};

const trace: Rule = (op, translation) => {
  const { key, values } = flowTensor.trace.read(op);
  if (values.some(({ type }) => type.kind === 'float')) return translation.refuse(op, `${op.name} of a scalar float`);
  const traced = values.map((value): TracedValue => {
    const element = elementOf(value.type);
    const type = element.kind === 'index' ? 'i64' : (element.text as ElementType);
    if (value.type.kind !== 'tensor') return { type, number: translation.number(value) };
    return { type, buffer: translation.buffer(value), shape: translation.sizes(value) };
  });
  translation.builder.emit({ op: 'trace', key, values: traced });
};

/** Each result is the operand at its position. */
const identity: Rule = ({ operands, results }, translation) => {
  results.forEach((result, position) => translation.bind(result, translation.placeOf(operands[position])));
};

export const tensorRules: Rules = [
  [arith.constant, constant],
  [util.load, load],
  [util.store, store],
  [util.optimizationBarrier, identity],
  [tensor.dim, dim],
  [flowTensor.empty, empty],
  [flowTensor.reshape, reshape],
  [flowTensor.slice, slice],
  [flowTensor.load, readBack],
  [flowTensor.tieShape, identity],
  [flowTensor.trace, trace],
];
