// Checks a function's arguments against what `torch.bind_symbolic_shape` says of them, so that the body may rely on it.
import { torch } from '@weft/dialect-torch';
import { dims, loop, loopsIn, type Dim, type Operation, type Value } from '@weft/ir-core';
import type { Tensor, TensorBuilder } from '@weft/tensor-builder';

/** One axis of an argument, whose size is a formula. In it, the variable of loop `i` stands for `symbols[i]`. */
interface Binding {
  readonly place: string;
  readonly size: Dim;
  readonly formula: Dim;
  readonly symbols: readonly Value[];
}

/** PyTorch traces as if no dynamic size were 0 or 1, yet runs such sizes. So a lower bound of 2 is no limit. */
const TRACING_MINIMUM = 2;

export function bindSymbolicShapes(entryPoint: Operation, inputs: ReadonlyMap<Value, Tensor>): void {
  const [first] = [...inputs.values()] as (Tensor | undefined)[];
  if (!first) return;
  const { builder } = first;
  const bindings = bindingsOf(entryPoint, inputs);
  const sizes = new Map<Value, Dim>();
  // A symbol that is a size itself is taken from there, and only the others are solved for.
  for (const isBare of [true, false]) {
    for (const { formula, size, symbols } of bindings) {
      const used = loopsIn(formula);
      if (used.length !== 1 || sizes.has(symbols[used[0]]) || isBare !== (formula === loop(used[0]))) continue;
      const { terms, constant } = formula as dims.Expression;
      const [{ coefficient }] = terms;
      if (dims.add(dims.mul(loop(used[0]), coefficient), constant) === formula)
        sizes.set(symbols[used[0]], dims.floorDiv(dims.sub(size, constant), coefficient));
    }
  }
  for (const { place, formula, size, symbols } of bindings) {
    if (typeof formula === 'number' || !loopsIn(formula).every((at) => sizes.has(symbols[at]))) continue;
    const expected = dims.substitute(formula, (atom) => sizes.get(symbols[atom.source as number]));
    builder.requireEqual(size, expected, (show) => {
      const names = loopsIn(formula).map((at) => `${nameOf(symbols[at])} = ${show(sizes.get(symbols[at]) ?? 0)}`);
      return `${place} is ${show(size)}, but the model was exported for ${show(expected)}, with ${names.join(' and ')}`;
    });
  }
  for (const [symbol, size] of sizes) checkRange(builder, symbol, size);
  builder.refineArguments();
}

function bindingsOf(entryPoint: Operation, inputs: ReadonlyMap<Value, Tensor>): Binding[] {
  return entryPoint.body.operations.flatMap((op) => {
    const fields = torch.bindSymbolicShape.match(op);
    const argument = fields && (torch.copyToVtensor.match(fields.operand)?.operand ?? fields.operand);
    const shape = argument && inputs.get(argument)?.shape;
    if (!shape) return [];
    const { symbols, shape_expressions: map } = fields;
    return shape.map((size, axis) => ({
      place: `dim ${axis} of argument ${argument.index}`,
      size,
      formula: map.results[axis],
      symbols,
    }));
  });
}

function nameOf(symbol: Value): string {
  return torch.symbolicInt.match(symbol)?.symbol_name ?? 'a symbol';
}

/** The exporter may have dropped a clamp or a branch that only sizes out of range would need. */
function checkRange(builder: TensorBuilder, symbol: Value, size: Dim): void {
  const { min_val = 0, max_val = Infinity } = torch.symbolicInt.match(symbol) ?? {};
  const [least, greatest] = [min_val, max_val].map(Number);
  const explain = (limit: string) => (show: (size: Dim) => string) =>
    `the dynamic dim ${nameOf(symbol)} is ${show(size)}, but the model was exported for ${limit}`;
  // The bound of a symbol that is named by a formula, such as `s0 + s1`, follows from that of tracing too.
  if (least > TRACING_MINIMUM && /^\w+$/.test(nameOf(symbol)))
    builder.requireAtMost(least, size, explain(`at least ${least}`));
  if (greatest < dims.MAX_SIZE) builder.requireAtMost(size, greatest, explain(`at most ${greatest}`));
}
