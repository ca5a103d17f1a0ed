// Gives the interpreter the operands that each kernel had, so that no earlier rounding is laid at its door.
import { flow } from '@weft/dialect-flow';
import { Interpreter } from '@weft/interpreter';
import { SymbolTable, type Location, type Operation } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import { differences, referenceTo, type Reference } from './agreement.ts';
import { Recording } from './replay.ts';
import { reproducerOf } from './reproducer.ts';
import { nudged, scaleOf, scaleOfTerms } from './scale.ts';
import { withoutEmptyDestinations, withUnsortedTail } from './unspecified.ts';

/** A kernel disagrees with the interpreter on the very same operands. */
export interface DispatchDivergence {
  readonly kind: 'dispatch';
  readonly differences: readonly string[];
  readonly executable: string;
  readonly location: Location;
  /** A program of that dispatch alone, with its tensors and flags, by file name. */
  readonly reproducer: ReadonlyMap<string, string | Uint8Array>;
}

export class DispatchJudge {
  count = 0;
  readonly recording = new Recording();
  divergence: DispatchDivergence | undefined;
  private readonly symbols: SymbolTable;
  private readonly interpreter: Interpreter;
  private operands: readonly Tensor[] = [];

  constructor(
    module: Operation,
    private readonly target: string,
    private readonly tolerance: number | undefined,
  ) {
    this.symbols = new SymbolTable(module);
    this.interpreter = new Interpreter(module, { initialize: false });
  }

  before(_: Operation, operands: readonly Tensor[]): void {
    this.operands = operands;
  }

  after(dispatch: Operation, results: readonly Tensor[]): void {
    if (this.divergence) return;
    this.count++;
    this.recording.add(dispatch, this.operands, results);
    const [name] = flow.dispatch.read(dispatch).entry_point;
    const executable = this.symbols.get(name);
    const operands = withoutEmptyDestinations(dispatch, this.operands, results);
    const expected = this.interpreter
      .call(executable, operands)
      .map((each, at) => withUnsortedTail(executable, each, results[at]));
    const scaledBy = (scale: (tensor: Tensor, at: number) => number): Reference[] =>
      expected.map((each, at) => referenceTo(each, this.tolerance, scale(each, at)));
    if (differences(results, scaledBy(scaleOf)).length === 0) return;

    const moved = this.interpreter.call(executable, nudged(operands));
    const references = scaledBy((each, at) => scaleOfTerms(each, moved[at]));
    const found = differences(results, references);
    if (found.length === 0) return;
    const reproducer = reproducerOf({ executable, operands, references }, this.target);
    this.divergence = {
      kind: 'dispatch',
      executable: name,
      location: dispatch.location,
      differences: found,
      reproducer,
    };
  }
}
