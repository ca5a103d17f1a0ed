// Holds each complex number, and each tensor of them, as two real ones. In signatures and globals they are a last axis of 2.
import { flowInput, flowTensor, hints } from '@weft/dialect-flow';
import { highLevelOps, linalg, pack, unpack } from '@weft/dialect-linalg';
import { arith, func, standardInput, withElement } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  Block,
  Builder,
  DenseElements,
  elementOf,
  InvalidInputError,
  Operation,
  Region,
  UnsupportedError,
  walk,
} from '@weft/ir-core';
import type { OpDefinition, Pass, ScalarAttribute, TensorType, Type, Value } from '@weft/ir-core';
import { boundaryType, emitScalars, Scalar, Tensor, TensorBuilder } from '@weft/tensor-builder';
import { isControlFlow } from './bodies.ts';
import { updateSignature, valuesDefinedBy } from './retyping.ts';

const { complex } = standardInput;

const isComplex = ({ type }: { type: Type }): boolean => elementOf(type).kind === 'complex';

export const splitComplex: Pass = {
  name: 'weft-split-complex',
  summary: 'Converts complex numbers to pairs of reals.',
  isModuleWide: true,
  run(module) {
    for (const op of module.body.operations) {
      const global = util.global.match(op);
      if (global && isComplex(global)) storeAsPairs(op);
      let holdsComplex = valuesDefinedBy(op).some(isComplex);
      walk(op, (nested) => (holdsComplex ||= valuesDefinedBy(nested).some(isComplex)));
      if (!holdsComplex) continue;
      const [region] = op.regions;
      const [old] = region.blocks.splice(0);
      region.append(new Splitter().splitBlock(old, true));
      while (old.last) old.last.erase();
      if (func.func.is(op))
        updateSignature(op, (type) => (isComplex({ type }) ? { elementType: elementOf(type) } : undefined));
    }
  },
};

function storeAsPairs(op: Operation): void {
  const { type: declared, initial_value: value } = util.global.read(op);
  const type = boundaryType(declared as TensorType);
  const initial_value =
    value?.kind === 'dense' ? DenseElements.fromBytes(type, value.expand()) : value && { ...value, type };
  util.global.update(op, { type, initial_value });
}

/** Each takes the op's operands, as complex numbers where they are. */
const FORMULAS = new Map<OpDefinition, (a: Scalar, b: Scalar) => Scalar>([
  ...(
    ['neg', 'sign', 'abs', 'sqrt', 'rsqrt', 'exp', 'expm1', 'log', 'log1p', 'sin', 'cos', 'tan', 'tanh'] as const
  ).map((name) => [complex[name], (z: Scalar) => z[name]()] as const),
  ...(['add', 'sub', 'mul', 'div', 'pow', 'atan2', 'eq'] as const).map(
    (name) => [complex[name], (a: Scalar, b: Scalar) => a[name](b)] as const,
  ),
  [complex.neq, (a, b) => a.ne(b)],
  [complex.conj, (z) => z.conjugate()],
  [complex.angle, (z) => z.imag.atan2(z.real)],
  [complex.re, (z) => z.real],
  [complex.im, (z) => z.imag],
  [complex.create, (real, imag) => Scalar.complex(real, imag)],
]);

const AT_BOUNDARY = new Set<OpDefinition>([
  func.call,
  func.ret,
  util.load,
  util.store,
  flowTensor.trace,
  flowInput.bitcast,
]);

const { gather, mapLoad, mapStore } = highLevelOps;
const MOVERS = new Set<OpDefinition>([arith.select, linalg.fill, pack, unpack, gather, mapLoad, mapStore, ...hints]);

/** The ops that only move elements, and so can be done once for each part. */
function movesElements({ name, definition }: Operation): boolean {
  return MOVERS.has(definition) || (/^(flow\.)?tensor\./.test(name) && !name.endsWith('bitcast'));
}

function partTypes(type: Type): Type[] {
  const element = elementOf(type);
  return element.kind === 'complex' ? [0, 1].map(() => withElement(type, element.element)) : [type];
}

class Splitter {
  /** The one or two values that stand for each of the original function's. */
  private readonly parts = new Map<Value, readonly Value[]>();

  /** With `part`, the block yields only that part of its complex value. */
  splitBlock(old: Block, isEntry = false, part?: number): Block {
    const block = new Block();
    const builder = new Builder(block);
    for (const argument of old.arguments) {
      const types = isEntry ? [this.joinedType(argument)] : partTypes(argument.type);
      const added = types.map((type) => block.addArgument(type, (builder.location = argument.location)));
      this.parts.set(argument, isEntry ? this.separated(builder, added[0], argument) : added);
    }
    for (const op of old.operations) {
      builder.location = op.location;
      const results = [
        ...(part !== undefined && op === old.last ? this.copyPart(builder, op, part) : this.split(builder, op)),
      ];
      for (const result of op.results) this.parts.set(result, results.splice(0, partTypes(result.type).length));
    }
    return block;
  }

  /** Gives the parts of each result in turn. */
  private split(builder: Builder, op: Operation): readonly Value[] {
    const [formula, constant] = [FORMULAS.get(op.definition), arith.constant.match(op)?.value];
    if (formula) return this.compute(builder, op, formula);
    if (complex.constant.is(op))
      return complex.constant
        .read(op)
        .value.map((value) => arith.constant.build(builder, { value: value as ScalarAttribute }).result);
    if (![...op.operands, ...op.results].some(isComplex)) return this.copyWhole(builder, op);
    if (constant?.kind === 'dense') return valuesOf(new TensorBuilder(builder).constant(constant), op.result);
    if (AT_BOUNDARY.has(op.definition)) {
      const operands = op.operands.map((value) => this.joined(builder, value));
      const { results } = this.copy(
        builder,
        op,
        operands,
        op.results.map((result) => this.joinedType(result)),
      );
      return results.flatMap((result, at) => this.separated(builder, result, op.results[at]));
    }
    if (op.has('terminator') || isControlFlow(op) || util.optimizationBarrier.is(op) || linalg.generic.is(op))
      return this.copyWhole(builder, op);
    if (!movesElements(op)) throw new UnsupportedError(`'${op.name}' is not supported on complex numbers`, op.location);
    return partTypes(op.result.type).flatMap((_, part) => this.copyPart(builder, op, part));
  }

  private compute(builder: Builder, op: Operation, formula: (a: Scalar, b: Scalar) => Scalar): Value[] {
    if (op.result.type.kind === 'tensor') throw new InvalidInputError(`'${op.name}' takes scalars`, op.location);
    return emitScalars(builder, this.allParts(op.operands), (...reals) => {
      const [a, b] = op.operands.map((value, at) =>
        isComplex(value) ? Scalar.complex(reals[2 * at], reals[2 * at + 1]) : reals[at],
      );
      return [formula(a, b)];
    });
  }

  /** An op with both parts in place of each complex operand, result and block argument. */
  private copyWhole(builder: Builder, op: Operation): readonly Value[] {
    const regions = op.regions.map(({ blocks }) => new Region(...blocks.map((block) => this.splitBlock(block))));
    const generic = linalg.generic.match(op);
    if (!generic)
      return this.copy(
        builder,
        op,
        this.allParts(op.operands),
        op.results.flatMap(({ type }) => partTypes(type)),
        regions,
      ).results;
    const [inputs, outputs] = [this.allParts(generic.inputs), this.allParts(generic.outputs)];
    const indexing_maps = op.operands.flatMap(({ type }, at) => partTypes(type).map(() => generic.indexing_maps[at]));
    return linalg.generic.build(builder, { ...generic, inputs, outputs, indexing_maps }, { regions }).results;
  }

  private copyPart(builder: Builder, op: Operation, part: number): readonly Value[] {
    const operands = op.operands.map((value) => this.allParts([value]).at(isComplex(value) ? part : 0) as Value);
    const regions = op.regions.map(({ entry }) => new Region(this.splitBlock(entry, false, part)));
    return this.copy(
      builder,
      op,
      operands,
      op.results.map(({ type }) => partTypes(type)[0]),
      regions,
    ).results;
  }

  private copy(builder: Builder, op: Operation, operands: Value[], types: Type[], regions: Region[] = []): Operation {
    return builder.insert(new Operation(op.definition, operands, types, op.attributes, regions, op.location));
  }

  private allParts(values: readonly Value[]): Value[] {
    return values.flatMap((value) => this.parts.get(value) ?? []);
  }

  private joinedType(value: Value): Type {
    if (value.type.kind === 'complex')
      throw new UnsupportedError('a function can take or return a complex number only in a tensor', value.location);
    return isComplex(value) ? boundaryType(value.tensorType) : value.type;
  }

  private joined(ir: Builder, value: Value): Value {
    const parts = this.allParts([value]);
    if (this.joinedType(value) === value.type) return parts[0];
    const builder = new TensorBuilder(ir);
    const real = builder.wrap(parts[0]);
    return builder.unwrap(Tensor.complex(real, builder.wrapAs(parts[1], real.type, real.shape)), value.tensorType);
  }

  private separated(ir: Builder, pairs: Value, original: Value): Value[] {
    return isComplex(original)
      ? valuesOf(new TensorBuilder(ir).wrap(pairs, elementOf(original.type)), original)
      : [pairs];
  }
}

function valuesOf({ builder, real, imag }: Tensor, original: Value): Value[] {
  return [real, imag].map((part) => builder.unwrap(part, partTypes(original.type)[0] as TensorType));
}
