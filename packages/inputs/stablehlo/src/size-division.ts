// JAX divides sizes as Python does, in functions built from truncating division and tests of sign. Converted op by op,
// each would give a size with a dozen terms that never cancel. Recognised whole, it gives one.
import { stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { dims, type Dim, type SymbolTable, type Value } from '@weft/ir-core';
import { readIntegers, type Tensor } from '@weft/tensor-builder';
import type { Context } from './lowering.ts';

const SAFE_B = 'select(EQ(b,0),1,b)';
const REST = `remainder(a,${SAFE_B})`;

const DIVISIONS = new Map<string, (a: Dim, b: Dim) => Dim>([
  ['select(and(NE(sign(a),sign(b)),NE(remainder(a,b),0)),subtract(divide(a,b),1),divide(a,b))', dims.floorDiv],
  [`select(and(NE(LT(${REST},0),LT(${SAFE_B},0)),NE(${REST},0)),add(${REST},${SAFE_B}),${REST})`, dims.mod],
]);

/** Deep enough for both formulas. */
const MAX_DEPTH = 10;

/** How `value` follows from the arguments of its function, which are written as `names`. */
function formulaOf(value: Value, names: readonly string[], symbols: SymbolTable, depth = MAX_DEPTH): string {
  const op = value.definingOp;
  if (!op) return names[value.index];
  if (depth === 0 || value.tensorType.shape.length > 0) return '?';
  if (stablehlo.constant.is(op)) return String(stablehlo.constant.read(op).value.at(0));
  const operands = op.operands.map((operand) => formulaOf(operand, names, symbols, depth - 1));
  const callee = func.call.match(op)?.callee;
  if (callee) return formulaOf(symbols.get(callee).body.terminator.operands[value.index], operands, symbols, depth - 1);
  return `${stablehlo.compare.match(op)?.comparison_direction ?? op.name.replace('stablehlo.', '')}(${operands.join()})`;
}

/** The result of a call that divides a size by a positive one. They are its last two arguments. */
export function divideSizes(
  callee: string,
  inputs: readonly Tensor[],
  { builder, symbols }: Context,
): Tensor | undefined {
  if (!/^(floor_divide|remainder)/.test(callee) || inputs.length < 2) return undefined;
  const operands = inputs.slice(-2);
  const [a, b] = operands.map((operand) => (operand.rank === 0 ? operand.integers?.[0] : undefined));
  const results = symbols.get(callee).body.terminator.operands;
  if (a === undefined || b === undefined || !builder.isAtMost(1, b) || results.length !== 1) return undefined;
  const names = [...inputs.slice(2).map(() => '?'), 'a', 'b'];
  const divide = DIVISIONS.get(formulaOf(results[0], names, symbols));
  return (
    divide && builder.full([], divide(readIntegers(operands[0])[0], readIntegers(operands[1])[0]), operands[0].type)
  );
}
