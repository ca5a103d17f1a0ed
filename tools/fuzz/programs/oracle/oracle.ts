// The right results of a program: the interpreter's at phase `input`, and those of the same program in f64.
import { createSession } from '@weft/api';
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { func, standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { Interpreter, storedType } from '@weft/interpreter';
import { InvalidInputError, isPublic, parse, SourceFile, verify, type Operation } from '@weft/ir-core';
import {
  componentCount,
  integerRange,
  tensorBytes,
  tensorFromBytes,
  WeftError,
  type Tensor,
} from '@weft/module-format';
import { exactly, noisily } from './noise.ts';
import { widen, widenTensor, type Rounding } from './widen.ts';

type Calls = readonly (readonly Tensor[])[];

const DIALECTS = [...standardDialects, ...linalgDialects, utilDialect, flowDialect];

export class Oracle {
  /** The interpreter's results for each call, in the program's own types. */
  readonly expected: Tensor[][];
  private wide: { module: Operation; roundings: Map<Operation, Rounding> } | undefined;
  private readonly runs = new Map<string, Tensor[] | undefined>();

  static async of(source: string | Uint8Array, calls: Calls): Promise<Oracle> {
    return new Oracle(await createSession(['--compile-to=input']).compile(source), calls);
  }

  private constructor(
    private readonly text: Uint8Array,
    private readonly calls: Calls,
  ) {
    const module = this.read();
    verify(module);
    const interpreter = new Interpreter(module);
    this.expected = calls.map((tensors) => interpreter.run(entryOf(module), tensors));
  }

  /** A call's results in f64. Integers keep their types, and a complex tensor has a last axis of 2. */
  precise(call: number): Tensor[] | undefined {
    return this.runWide(`${call}`, call, exactly);
  }

  /** The same, with the random error of this `run` in each op. */
  noisy(call: number, run: number, isForeign: boolean): Tensor[] | undefined {
    return this.runWide(`${call} ${run} ${isForeign}`, call, (rounding) => noisily(rounding, run, isForeign));
  }

  private read(): Operation {
    return parse(new SourceFile('input.mlir', this.text), DIALECTS);
  }

  /** Gives nothing if the run fails a check, as it may when a size depends on a float. */
  private runWide(key: string, call: number, adjustmentOf: typeof exactly): Tensor[] | undefined {
    if (this.runs.has(key)) return this.runs.get(key);
    const { module, roundings } = (this.wide ??= widened(this.read()));
    const adjust = (op: Operation) => {
      const rounding = roundings.get(op);
      return rounding && adjustmentOf(rounding);
    };
    const entry = entryOf(module);
    const values = this.calls[call].map((tensor, at) => {
      if (integerRange(tensor.type)) {
        return tensorFromBytes(storedType(entry.body.arguments[at].type), tensor.shape, tensorBytes(tensor));
      }
      const shape = componentCount(tensor.type) === 2 ? [...tensor.shape, 2] : tensor.shape;
      return widenTensor({ ...tensor, shape });
    });
    let results: Tensor[] | undefined;
    try {
      results = new Interpreter(module, { adjust }).call(entry, values).map((result, at) => {
        const { type } = this.expected[call][at];
        return integerRange(type) ? tensorFromBytes(type, result.shape, tensorBytes(result)) : result;
      });
    } catch (error) {
      if (!(error instanceof WeftError || error instanceof InvalidInputError)) throw error;
    }
    this.runs.set(key, results);
    return results;
  }
}

function widened(module: Operation) {
  return { module, roundings: widen(module) };
}

function entryOf(module: Operation): Operation {
  const entry = module.body.operations.find((op) => func.func.is(op) && isPublic(op));
  if (!entry) throw new Error('the program has no public function');
  return entry;
}
