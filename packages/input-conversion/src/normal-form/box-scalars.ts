// Puts in tensors of rank 0 the scalars that the host can't hold or compute. It has only integers, and only their plain
// arithmetic; and whatever a caller passes or a global keeps is a tensor.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, DimEmitter, func, math, scalarValueOf, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { AffineMap, Builder, DenseElements, i64, index, isPublic, isScalar, removeDeadCode } from '@weft/ir-core';
import { SymbolTable, tensorType, walk } from '@weft/ir-core';
import type { Block, OpDefinition, Operation, Pass, TensorType, Type, Use, Value } from '@weft/ir-core';
import { isControlFlow, kernelAround } from './bodies.ts';
import { retypeData, retypeValue, updateSignature, valuesDefinedBy } from './retyping.ts';
import { castScalar } from './scalar-casts.ts';

const isFloat = ({ type }: { type: Type }): boolean => type.kind === 'float';
const boxed = (type: Type): Type => (isScalar(type) ? tensorType([], type === index ? i64 : type) : type);

const ARITHMETIC = new Set<OpDefinition>([...Object.values(arith), tensor.extract]);
const KERNEL_ONLY = new Set<OpDefinition>([...Object.values(math), arith.bitcast]);

export const boxScalars: Pass = {
  name: 'weft-box-scalars',
  summary: 'Converts floats outside kernels, and scalar arguments, results and globals, to tensors of rank 0.',
  isModuleWide: true,
  run(module) {
    const symbols = new SymbolTable(module);
    const ops: Operation[] = [];
    for (const owner of module.body.operations.filter((op) => !op.has('symbol-table'))) {
      walk(owner, (op) => kernelAround(op) || ops.push(op));
      ops.push(owner);
    }
    for (const op of ops) {
      retypeData(op, (type) => (util.global.is(op) ? boxed(type) : type));
      const isBoxed = crossingsOf(op, symbols);
      for (const value of valuesDefinedBy(op))
        if (isBoxed?.(value) && (isFloat(value) || !isBranchTarget(value.block))) unboxAfter(value);
    }
    for (const op of ops) {
      const isBoxed = crossingsOf(op, symbols);
      for (const use of op.uses) if (isBoxed?.(use.value)) use.set(box(Builder.before(op), use.value));
      if (needsKernel(op)) op.replaceWith([inKernel(op)]);
    }
    for (const op of module.body.operations) if (func.func.is(op)) updateSignature(op);
    walk(module, (op) => isFloatRead(op) && op.result.uses.forEach((use) => readInKernel(use, op)));
    removeDeadCode(module);
  },
};

function isBranchTarget(block: Block | undefined): boolean {
  return block !== block?.region?.entry;
}

/** For an op that only passes values on: which of them it must pass in boxes. */
function crossingsOf(op: Operation, symbols: SymbolTable): ((value: Value) => boolean) | undefined {
  const callee = func.call.match(op)?.callee;
  const owner = callee === undefined ? (func.ret.is(op) ? op.parent : op) : symbols.get(callee);
  const isFunction = owner !== undefined && func.func.is(owner);
  if ((isFunction && isPublic(owner)) || util.load.is(op) || util.store.is(op)) return ({ type }) => isScalar(type);
  const passesOn =
    isControlFlow(op) || op.has('terminator') || util.optimizationBarrier.is(op) || flowTensor.trace.is(op);
  return isFunction || passesOn ? isFloat : undefined;
}

function unbox(builder: Builder, source: Value, type: Type): Value {
  return castScalar(builder, tensor.extract.build(builder, { source }).result, type);
}

function unboxAfter(value: Value): void {
  const { type } = value;
  retypeValue(value, boxed(type), (builder) => unbox(builder, value, type));
}

function box(builder: Builder, scalar: Value): Value {
  const type = boxed(scalar.type) as TensorType;
  const [source, constant] = [tensor.extract.match(scalar)?.source, scalarValueOf(scalar)];
  if (source?.type === type) return source;
  if (constant !== undefined)
    return arith.constant.build(builder, { value: DenseElements.of(type, [constant]) }).result;
  const output = new DimEmitter(builder).empty([], type.element);
  // A kernel would cut an index down to 32 bits.
  const value = castScalar(builder, scalar, type.element);
  return LoopNest.buildParallel(builder, [], output, () => value);
}

/** Whether `op` takes a float out of its box, outside any kernel. */
function isFloatRead(op: Operation): boolean {
  return tensor.extract.is(op) && op.operands.length === 1 && isFloat(op.result) && !kernelAround(op);
}

function needsKernel(op: Operation): boolean {
  if (op.results.length !== 1 || !isScalar(op.result.type) || op.has('constant') || isFloatRead(op)) return false;
  const isOnFloats = isFloat(op.result) || op.operands.some(isFloat);
  return KERNEL_ONLY.has(op.definition) || (isOnFloats && (ARITHMETIC.has(op.definition) || flowTensor.load.is(op)));
}

/** Computes the one result of `op` in a generic without loops, which later fuses with its neighbours. */
function inKernel(op: Operation): Value {
  const builder = Builder.before(op);
  const floats = op.operands.filter((value) => isFloat(value) && scalarValueOf(value) === undefined);
  const inputs = floats.map((value) => ({ value: box(builder, value), map: AffineMap.identity(0) }));
  const { element } = boxed(op.result.type) as TensorType;
  const result = LoopNest.buildParallel(
    builder,
    inputs,
    new DimEmitter(builder).empty([], element),
    (body, elements) => {
      const load = flowTensor.load.match(op);
      const copy = load
        ? tensor.extract.build(body, load)
        : body.clone(op, new Map(floats.map((value, at) => [value, elements[at]])));
      return castScalar(body, copy.result, element);
    },
  );
  return unbox(builder, result, op.result.type);
}

function readInKernel(use: Use, read: Operation): void {
  const { user } = use;
  const builder = Builder.before(user);
  if (kernelAround(user)) use.set(builder.clone(read).result);
  else if (linalg.fill.is(user)) {
    const [, output] = user.operands;
    const inputs = [{ value: read.operands[0], map: AffineMap.identity(output.tensorType.shape.length, 0) }];
    user.replaceWith([LoopNest.buildParallel(builder, inputs, output, (_, [element]) => element)]);
  }
}
