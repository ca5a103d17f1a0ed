// Undoes what IREE does to a function's signature for its own runtime: buffer views become tensors again, and fences go.
import { hal } from '@weft/dialect-flow';
import { func, indexConstant, scalarConstant, tensor, typesOf } from '@weft/dialect-standard';
import { Builder, functionType, i32, removeDeadCode, SymbolTable, UnsupportedError, walk } from '@weft/ir-core';
import type { Operation, Pass, Value } from '@weft/ir-core';
import { exitOf } from './block-graph.ts';

const isFence = ({ type }: Value): boolean => type.text === '!hal.fence';

export const unwrapHal: Pass = {
  name: 'weft-unwrap-hal',
  summary: 'Converts functions of buffer views and fences to functions of tensors.',
  isModuleWide: true,
  run(module) {
    const symbols = new SymbolTable(module);
    const done = new Set<Operation>();
    const unwrap = (owner: Operation): Operation => {
      if (done.has(owner)) return owner;
      done.add(owner);
      walk(owner, (op) => {
        const callee = func.call.match(op)?.callee;
        const values = callee === undefined ? unwrapped(op) : unwrappedCall(op, unwrap(symbols.get(callee)));
        if (values) op.replaceWith(values);
      });
      removeDeadCode(owner);
      if (func.func.is(owner) && owner.regions[0].blocks.length > 0) dropFences(owner);
      return owner;
    };
    module.body.operations.forEach(unwrap);
  },
};

/** Takes a buffer view to be a tensor of the type of `like`. */
function adopt(view: Value, like: Pick<Value, 'type'>, op: Operation): Value {
  if (view.type !== like.type && (view.type.kind === 'tensor' || view.definingOp))
    throw new UnsupportedError(`a ${view.type.text} can't be imported as ${like.type.text}`, op.location);
  view.type = like.type;
  return view;
}

function unwrapped(op: Operation): readonly Value[] | undefined {
  const dim = hal.bufferViewDim.match(op);
  if (dim) {
    const builder = Builder.before(op);
    return tensor.dim.build(builder, { source: dim.source, axis: indexConstant(builder, dim.index) }).results;
  }
  if (hal.tensorImport.is(op)) return [adopt(op.operands[0], op.result, op)];
  if (hal.tensorExport.is(op) || hal.tensorBarrier.is(op)) return op.operands;
  return hal.fenceAwait.is(op) ? [scalarConstant(Builder.before(op), i32, 0)] : undefined;
}

/** A function that took fences has another that wraps it for callers, so it need not be public. */
function unwrappedCall(op: Operation, callee: Operation): readonly Value[] {
  const { sym_name, function_type: type } = func.func.read(callee);
  if (op.operands.some(isFence)) func.func.update(callee, { sym_visibility: 'private' });
  const operands = op.operands
    .filter((value) => !isFence(value))
    .map((value, at) => adopt(value, { type: type.inputs[at] }, op));
  return func.call.build(Builder.before(op), { callee: sym_name, operands }, { resultTypes: type.results }).results;
}

function dropFences(op: Operation): void {
  const [{ body }, { arg_attrs }] = [op, func.func.read(op)];
  const kept = body.arguments.splice(0).filter((argument) => !isFence(argument) || argument.isUsed);
  const untyped = kept.findIndex(({ type }) => type.text === '!hal.buffer_view');
  if (untyped >= 0)
    throw new UnsupportedError(
      `argument ${untyped} is never imported, so nothing says what tensor it holds`,
      op.location,
    );
  const attributes = arg_attrs.length > 0 ? kept.map(({ index }) => arg_attrs[index]) : undefined;
  for (const argument of kept) argument.index = body.arguments.push(argument) - 1;
  func.func.update(op, {
    function_type: functionType(typesOf(kept), typesOf(exitOf(op.regions[0])?.operands ?? [])),
    arg_attrs: attributes,
  });
}
