// `prim.If` and `prim.Loop`. What crosses their regions' edges must be tensors, so other values are taken apart and rebuilt.
import { torch } from '@weft/dialect-torch';
import { dims, i1, type Block, type Operation } from '@weft/ir-core';
import { cond, countedLoop, loop, map, readIntegers, Tensor } from '@weft/tensor-builder';
import type { Converter } from './converter.ts';
import { describe, isList, TorchNumber, type TorchValue } from './values.ts';

function tensorsIn(value: TorchValue): Tensor[] {
  if (value instanceof TorchNumber) return [value.tensor];
  return value instanceof Tensor ? [value] : isList(value) ? value.flatMap(tensorsIn) : [];
}

/** `values`, with `tensors` in the place of their own. */
function rebuilt(values: readonly TorchValue[], tensors: readonly Tensor[]): TorchValue[] {
  let next = 0;
  const rebuild = (value: TorchValue): TorchValue => {
    if (value instanceof TorchNumber) return TorchNumber.item(tensors[next++]);
    return value instanceof Tensor ? tensors[next++] : isList(value) ? value.map(rebuild) : value;
  };
  return values.map(rebuild);
}

function structureOf(value: TorchValue): string {
  return isList(value)
    ? `[${value.map(structureOf).join(', ')}]`
    : typeof value === 'string'
      ? `'${value}'`
      : describe(value);
}

function requireAlike({ builder }: Converter, these: readonly TorchValue[], those: readonly TorchValue[]): void {
  const [one, other] = [these, those].map(structureOf);
  if (one !== other)
    builder.unsupported(`values that are ${one} on one path and ${other} on another are not supported`);
}

function convertRegion(converter: Converter, block: Block, values: readonly TorchValue[], nesting = 1): TorchValue[] {
  converter.depth += nesting;
  block.arguments.forEach((argument, at) => converter.bind(argument, values[at]));
  const yielded = converter.convertBlock(block).map((value) => converter.valueOf(value));
  converter.depth -= nesting;
  return yielded;
}

export function convertIf(op: Operation, converter: Converter): void {
  const condition = converter.numberOf(op.operands[0]);
  let results: TorchValue[] | undefined;
  const [whenTrue, whenFalse] = op.regions.map(({ entry }) => () => {
    const values = convertRegion(converter, entry, [], condition.constant === undefined ? 1 : 0);
    requireAlike(converter, (results ??= values), values);
    return tensorsIn(values);
  });
  const tensors = cond(condition.tensor, whenTrue, whenFalse);
  rebuilt(results ?? [], tensors).forEach((value, at) => converter.bind(op.results[at], value));
}

export function convertLoop(op: Operation, converter: Converter): void {
  const { builder } = converter;
  const [limit, starts] = op.operands.slice(0, 2).map((value) => converter.numberOf(value));
  const initial = op.operands.slice(2).map((value) => converter.valueOf(value));
  const [goesOn] = op.body.terminator.operands;
  const step = (turn: TorchNumber, carried: readonly Tensor[]): Tensor[] => {
    const [, ...next] = convertRegion(converter, op.body, [turn, ...rebuilt(initial, carried)]);
    requireAlike(converter, initial, next);
    return [converter.numberOf(goesOn).tensor, ...tensorsIn(next)];
  };
  const isCounted = starts.constant === 1 && torch.constantBool.match(goesOn)?.value === true;
  const counted = (): Tensor[] =>
    countedLoop(builder, { upper: dims.max(readIntegers(limit.tensor)[0], 0) }, tensorsIn(initial), (turn, carried) =>
      step(TorchNumber.int(builder, turn), carried).slice(1),
    );
  const conditional = (): Tensor[] =>
    loop(
      builder,
      [TorchNumber.int(builder, 0).tensor, starts.to(i1), ...tensorsIn(initial)],
      ([turn, truth]) => map([turn, limit.tensor, truth], (at, end, holds) => at.lt(end).and(holds)),
      ([turn, , ...carried]) => [turn.add(1), ...step(TorchNumber.item(turn), carried)],
    ).slice(2);
  rebuilt(initial, isCounted ? counted() : conditional()).forEach((value, at) => converter.bind(op.results[at], value));
}
