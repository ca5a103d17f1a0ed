// One dispatch as a program of its own, with the files that run it as it was run.
import { entryPointOf } from '@weft/dialect-flow';
import { func, indexConstant } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Block, Builder, functionType, moduleOp, print, Region, type Operation } from '@weft/ir-core';
import { formatTensorType, tensorBytes, type Tensor } from '@weft/module-format';
import type { Reference } from './agreement.ts';

export interface DispatchRun {
  readonly executable: Operation;
  /** A scalar is a tensor of rank 0. */
  readonly operands: readonly Tensor[];
  readonly references: readonly Reference[];
}

/** The contents of `model.mlir`, the tensors, and `flags.txt` for `weft run --flagfile`, by file name. */
export function reproducerOf(run: DispatchRun, target: string): Map<string, string | Uint8Array> {
  const { body } = entryPointOf(run.executable);
  const files = new Map<string, string | Uint8Array>([['model.mlir', programOf(body, run.operands)]]);
  const store = (flag: string) => (tensor: Tensor, index: number) => {
    files.set(`${flag}_${index}.bin`, tensorBytes(tensor));
    return `--${flag}=${formatTensorType(tensor.type, tensor.shape)}=@${flag}_${index}.bin`;
  };
  const inputs = run.operands.filter((_, at) => body.arguments[at].type.kind === 'tensor');
  const flags = [
    `--iree-hal-target-backends=${target}`,
    ...inputs.map(store('input')),
    ...run.references.map(({ tensor }) => tensor).map(store('expected_output')),
    ...toleranceFlags(run.references),
  ];
  return files.set('flags.txt', flags.join('\n') + '\n');
}

/** Sizes and offsets stay behind barriers, so that the kernel is as dynamic as it was. */
function programOf(body: Block, operands: readonly Tensor[]): string {
  const [module, inputs] = [
    new Block(),
    body.arguments.map(({ type }) => type).filter(({ kind }) => kind === 'tensor'),
  ];
  const outer = new Builder(module);
  const region = outer.region(inputs, (builder, tensors) => {
    const remaining = [...tensors];
    const values = body.arguments.flatMap(({ type }, at) => {
      if (type.kind === 'tensor') return remaining.splice(0, 1);
      return util.optimizationBarrier.build(builder, {
        operands: [indexConstant(builder, Number(operands[at].data[0]))],
      }).results;
    });
    func.ret.build(builder, { operands: builder.inline(body, values) });
  });
  const function_type = functionType(
    inputs,
    body.terminator.operands.map(({ type }) => type),
  );
  func.func.build(outer, { sym_name: 'main', function_type }, { regions: [region] });
  return print(moduleOp.build(new Builder(new Block()), {}, { regions: [new Region(module)] }));
}

/** A flag file has one bound for each type, so it takes the tightest. */
function toleranceFlags(references: readonly Reference[]): string[] {
  const bounds = references.flatMap(({ tensor, tolerance }) =>
    Object.entries(tolerance).filter(([type]) => type === tensor.type),
  );
  const least = (values: readonly number[]): number => Number(Math.min(...values).toPrecision(3));
  const thresholds = [...new Set(bounds.map(([type]) => type))].map(
    (type) =>
      `--expected_${type}_threshold=${least(bounds.filter(([each]) => each === type).map(([, { absolute }]) => absolute))}`,
  );
  return bounds.length > 0
    ? [...thresholds, `--expected_rtol=${least(bounds.map(([, { relative }]) => relative))}`]
    : [];
}
