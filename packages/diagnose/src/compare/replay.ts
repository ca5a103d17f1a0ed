// Tests what the target does between its dispatches. The interpreter runs that part alone, and takes each dispatch's
// results from the target's run. So no rounding comes in, and the two must agree bit for bit.
import { Interpreter, type Argument } from '@weft/interpreter';
import { flow } from '@weft/dialect-flow';
import { SymbolTable, type Operation } from '@weft/ir-core';
import { checksum, isScalar, tensorBytes, type Tensor } from '@weft/module-format';
import { resultsOf, type Call } from './call.ts';
import { isEmptyDestination } from './unspecified.ts';

interface DispatchRecord {
  /** A checksum of each operand whose contents are all specified. */
  readonly operands: readonly (number | undefined)[];
  readonly results: readonly Tensor[];
}

export class Recording {
  private readonly records: DispatchRecord[] = [];

  add(dispatch: Operation, operands: readonly Tensor[], results: readonly Tensor[]): void {
    const checksums = operands.map((each, at) => (isEmptyDestination(dispatch, at) ? undefined : checksumOf(each)));
    this.records.push({ operands: checksums, results });
  }

  /** Whether `module` gives each dispatch the operands that it had, and then gives these results. */
  leadsTo(results: readonly Tensor[], module: Operation, call: Call): boolean {
    const [pending, symbols] = [this.records.values(), new SymbolTable(module)];
    const strayed = new Error('the replay has left the recording');
    class Replay extends Interpreter {
      override call(callee: string | Operation, values: readonly Argument[]): Tensor[] {
        if (!flow.executable.is(typeof callee === 'string' ? symbols.find(callee) : callee))
          return super.call(callee, values);
        const record: DispatchRecord | undefined = pending.next().value;
        if (!record?.operands.every((sum, at) => sum === undefined || sum === checksumOf(values[at]))) throw strayed;
        return record.results.map((tensor) => ({ ...tensor, data: tensor.data.slice() }));
      }
    }
    try {
      const replayed = resultsOf(new Replay(module), module, call);
      return replayed.every((tensor, at) => checksumOf(tensor) === checksumOf(results[at]));
    } catch (error) {
      if (error === strayed) return false;
      throw error;
    }
  }
}

function checksumOf(value: Argument): number | undefined {
  return isScalar(value) ? undefined : checksum(tensorBytes(value));
}
