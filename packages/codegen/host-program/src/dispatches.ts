// Dispatches: finds memory for their results, and works out their launch from their scalars.

import { flow, flowTensor, sizesOf } from '@weft/dialect-flow';
import { byteWidth, dims, elementCount } from '@weft/ir-core';
import type { Dim, Value } from '@weft/ir-core';
import type { BinaryOperator, BufferRegister, NumberRegister } from '@weft/module-format';
import type { ProgramBuilder } from './program-builder.ts';
import { sourceOf } from './sites.ts';
import { allocate } from './tensors.ts';
import type { Rule, Rules, Translation } from './translation.ts';

const INDEX_LIMIT = 2 ** 31;

const dispatch: Rule = (op, translation) => {
  const { builder } = translation;
  const { entry_point, operands, resultSizes, tied_operands: tied } = flow.dispatch.read(op);
  if (!op.results.every(isTensor)) return translation.refuse(op, `${op.name} with a scalar result`);

  const inputs = operands.map((operand) => translation.placeOf(operand).buffer);
  const outputs = op.results.map((result, position) => {
    const sizes = translation.numbers(sizesOf(resultSizes, result));
    const at = tied[position];
    if (at < 0) return allocate(translation, result, sizes);
    // An empty tensor has no contents to keep, however many dispatches start from it.
    const isEmpty = flowTensor.empty.is(operands[at].definingOp);
    return (inputs[at] = isEmpty ? allocate(translation, result, sizes) : takeOver(translation, result, operands[at]));
  });

  for (const tensor of [...operands.filter(isTensor), ...op.results]) checkIndexable(translation, tensor);

  const launch = translation.module.launchOf(entry_point[0]);
  const scalars = translation.numbers(operands.filter((operand) => !isTensor(operand)));
  const evaluator = evaluatorFor(builder, new Map(launch.scalars.map((symbol, at) => [symbol, scalars[at]])));
  const evaluate = (size: Dim): NumberRegister => dims.evaluate(size, evaluator);
  for (const { size, most, message } of launch.limits ?? []) expectAtMost(builder, evaluate(size), most, message);
  const workspaces = (launch.workspaces ?? []).map((size) => {
    const result = builder.newBuffer();
    builder.emit({ op: 'alloc', result, size: evaluate(size) });
    return result;
  });
  for (const [position, { kernel, items, itemCost, scratch, constants = [] }] of launch.launches.entries()) {
    builder.emit({
      op: 'dispatch',
      kernel,
      bindings: [...inputs.filter((buffer) => buffer !== undefined), ...outputs, ...workspaces],
      scalars: [...scalars, ...constants.map(evaluate)],
      items: evaluate(items),
      itemCost: evaluate(itemCost),
      scratch: evaluate(scratch),
      ...(position === 0 ? { site: { ...sourceOf(op), flops: launch.flops } } : { continues: true }),
    });
  }
};

function isTensor({ type }: Value): boolean {
  return type.kind === 'tensor';
}

/** Kernels count elements in signed 32-bit integers. So many wider elements would not fit in 32-bit memory. */
function checkIndexable(translation: Translation, tensor: Value): void {
  const [{ builder }, type] = [translation, tensor.tensorType];
  if (byteWidth(type.element) > 1 || (type.isStatic && elementCount(type) < INDEX_LIMIT)) return;
  const message = `a tensor has {0} elements, but a kernel can index only ${INDEX_LIMIT - 1}`;
  expectAtMost(builder, translation.byteSize(tensor), INDEX_LIMIT - 1, message);
}

function expectAtMost(builder: ProgramBuilder, size: NumberRegister, most: number, message: string): void {
  const condition = builder.binary('lt', size, builder.constant(most + 1));
  builder.emit({ op: 'assert', condition, message, values: [size] });
}

/** If `operand` dies here, its release will fall between the view and the `own`, which then has nothing to copy. */
function takeOver(translation: Translation, result: Value, operand: Value): BufferRegister {
  const buffer = translation.builder.view(translation.buffer(operand));
  translation.builder.emit({ op: 'own', buffer, size: translation.byteSize(operand) });
  translation.bind(result, { buffer, numbers: translation.placeOf(operand).numbers });
  return buffer;
}

function evaluatorFor(
  builder: ProgramBuilder,
  scalars: ReadonlyMap<Dim, NumberRegister>,
): dims.Evaluator<NumberRegister> {
  const binary = (operator: BinaryOperator) => (left: NumberRegister, right: NumberRegister) =>
    builder.binary(operator, left, right);
  return {
    constant: (value) => builder.constant(value),
    symbol(atom) {
      const register = scalars.get(dims.ofAtom(atom));
      if (register === undefined) throw new Error("a kernel's launch depends on something other than its scalars");
      return register;
    },
    add: binary('add'),
    mul: binary('mul'),
    floordiv: binary('floordiv'),
    mod: binary('mod'),
    min: binary('min'),
    max: binary('max'),
  };
}

export const dispatchRules: Rules = [[flow.dispatch, dispatch]];
