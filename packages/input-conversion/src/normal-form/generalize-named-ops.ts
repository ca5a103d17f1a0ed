// Writes each named op of linalg as the `linalg.generic` that it stands for.
import { highLevelOps, linalg, LoopNest, namedStructureOf } from '@weft/dialect-linalg';
import type { ElementwiseKind, IteratorType, NamedStructure } from '@weft/dialect-linalg';
import { arith, math, scalarConstant, standardInput } from '@weft/dialect-standard';
import { Builder, f64, i1, i32, InvalidInputError, Operation, walk } from '@weft/ir-core';
import type { OpDefinition, Pass, Type, Value } from '@weft/ir-core';
import { emitScalars, range } from '@weft/tensor-builder';
import { generalizeExpReduction } from './generalize-exp-reductions.ts';
import { castScalar } from './scalar-casts.ts';

const { complex } = standardInput;

export const generalizeNamedOps: Pass = {
  name: 'linalg-generalize-named-ops',
  summary: 'Converts the named ops of linalg, and iree_linalg_ext.exp_reduction, to linalg.generic.',
  run(module) {
    walk(module, (op) => {
      const structure = namedStructureOf(op);
      if (structure) op.replaceWith(generalize(op, structure).results);
      else if (highLevelOps.expReduction.is(op)) op.replaceWith(generalizeExpReduction(op));
    });
  },
};

function generalize(op: Operation, structure: NamedStructure): Operation {
  const { inputs, outputs, maps } = structure;
  const accesses = [...inputs, ...outputs].map((value, at) => ({ value, map: maps[at] }));
  const { loopCount, usedLoops } = maps[inputs.length];
  const parts = {
    inputs: accesses.slice(0, inputs.length),
    outputs: accesses.slice(inputs.length),
    iterators: range(loopCount).map((loop): IteratorType => (usedLoops.has(loop) ? 'parallel' : 'reduction')),
  };
  return LoopNest.build(Builder.before(op), parts, (builder, elements) =>
    structure.computation.kind === 'region'
      ? builder.inline(op.body, elements)
      : [compute(builder, structure, elements)],
  );
}

function compute(builder: Builder, { computation, isUnsigned }: NamedStructure, elements: readonly Value[]): Value {
  const output = elements[elements.length - 1];
  const input = (at: number): Value => castScalar(builder, elements[at], output.type, isUnsigned);
  const apply = (kind: ElementwiseKind, ...operands: Value[]): Value => applyKind(builder, kind, operands);
  switch (computation.kind) {
    case 'product': {
      const factor = (at: number): Value => (elements.length > 3 ? apply('sub', input(at), input(at + 2)) : input(at));
      return apply('add', output, apply('mul', factor(0), factor(1)));
    }
    case 'window':
      return apply(computation.combiner, output, input(0));
    case 'elementwise': {
      const isChoice = computation.operation === 'select';
      return apply(
        computation.operation,
        ...elements.slice(0, -1).map((each, at) => (isChoice && at === 0 ? each : input(at))),
      );
    }
    case 'random':
      return castScalar(builder, randomElement(builder, elements), output.type);
    default:
      return input(0);
  }
}

/** Upstream's definition: one step of a linear congruential generator for each coordinate. */
function randomElement(builder: Builder, [least, greatest, seed]: readonly Value[]): Value {
  const position = [0, 1].map((dim) => linalg.indexOp.build(builder, { dim }).result);
  return emitScalars(builder, [least, greatest, seed, ...position], (low, high, start, ...coordinates) => {
    const bits = coordinates.reduce(
      (state, at) => state.add(at.convert(i32)).mul(1103515245).add(12345),
      start.convert(i32),
    );
    const step = high.convert(f64).sub(low.convert(f64)).mul(2.3283064e-10);
    return [
      bits
        .convert(f64)
        .add(2 ** 31 - 1)
        .mul(step)
        .add(low.convert(f64)),
    ];
  })[0];
}

type Forms = Partial<Record<'float' | 'integer' | 'boolean' | 'complex', OpDefinition>>;

/** Any other kind has the name of an op of math. */
const FORMS: Partial<Record<ElementwiseKind, Forms>> = {
  add: { float: arith.addf, integer: arith.addi, boolean: arith.ori, complex: complex.add },
  sub: { float: arith.subf, integer: arith.subi, complex: complex.sub },
  mul: { float: arith.mulf, integer: arith.muli, boolean: arith.andi, complex: complex.mul },
  div: { float: arith.divf, integer: arith.divsi, complex: complex.div },
  div_unsigned: { integer: arith.divui },
  max_signed: { float: arith.maximumf, integer: arith.maxsi },
  min_signed: { float: arith.minimumf, integer: arith.minsi },
  max_unsigned: { float: arith.maximumf, integer: arith.maxui },
  min_unsigned: { float: arith.minimumf, integer: arith.minui },
  abs: { float: math.absf, integer: math.absi },
  negf: { float: arith.negf },
};

const FLOAT_FUNCTIONS: Readonly<Record<string, OpDefinition>> = { ...math, ...standardInput.math };

function applyKind(builder: Builder, kind: ElementwiseKind, operands: readonly Value[]): Value {
  const { type } = operands[operands.length - 1];
  if (kind === 'square') return applyKind(builder, 'mul', [...operands, ...operands]);
  if (kind === 'reciprocal' && type.kind === 'float')
    return applyKind(builder, 'div', [scalarConstant(builder, type, 1), ...operands]);
  const definition = kind === 'select' && operands[0].type === i1 ? arith.select : formOf(kind, type);
  if (!definition) throw new InvalidInputError(`${kind} is not defined for ${type.text}`, builder.location);
  return builder.insert(new Operation(definition, operands, [type], {}, [], builder.location)).result;
}

function formOf(kind: ElementwiseKind, type: Type): OpDefinition | undefined {
  const forms = FORMS[kind] ?? { float: FLOAT_FUNCTIONS[kind] };
  if (type.kind === 'float' || type.kind === 'complex') return forms[type.kind];
  return (type === i1 ? forms.boolean : undefined) ?? forms.integer;
}
