// Turns a self-checking program into an ordinary one, which hands the host what each check is given.
import { arith } from '@weft/dialect-standard';
import { Builder, DenseElements, InvalidInputError, isPublic, walk } from '@weft/ir-core';
import type { Location, Operation, Pass } from '@weft/ir-core';
import { buildTrace } from '../trace.ts';
import { insertBarriers } from './barriers.ts';
import { expectationOf, type Expectation } from './expectations.ts';

export class NothingToRun extends InvalidInputError {
  constructor(location: Location) {
    super('there is no public function without arguments to run', location);
  }
}

/** Fills `expectations`, by the key of the trace that each check becomes. */
export function prepareChecks(expectations: Map<string, Expectation>): Pass {
  return {
    name: 'weft-prepare-checks',
    summary: 'Makes each check a trace, and puts barriers on data constants.',
    isModuleWide: true,
    run(module) {
      const functions = module.body.operations.filter((op) => argumentCountOf(op) !== undefined);
      for (const op of functions) if (argumentCountOf(op) !== 0) hide(op);
      walk(module, (op) => {
        const expectation = expectationOf(op);
        if (!expectation) return;
        const key = `check ${expectations.size}`;
        expectations.set(key, expectation);
        replaceByTrace(op, key);
      });
      if (!functions.some(isPublic)) throw new NothingToRun(module.location);
      insertBarriers(module);
    },
  };
}

function argumentCountOf({ attributes: { function_type: type } }: Operation): number | undefined {
  return type?.kind === 'type' && type.value.kind === 'function' ? type.value.inputs.length : undefined;
}

/** Only the functions without arguments are run. The others need not have a signature that the runtime could call. */
function hide(op: Operation): void {
  op.attributes = { ...op.attributes, sym_visibility: { kind: 'string', value: 'private' } };
}

function replaceByTrace(op: Operation, key: string): void {
  const builder = Builder.before(op);
  buildTrace(builder, key, op.operands);
  // `@check.eq` gives its verdict. A program that goes on after a failed check has failed already.
  for (const verdict of op.results.filter(({ isUsed }) => isUsed)) {
    verdict.replaceAllUsesWith(
      arith.constant.build(builder, { value: DenseElements.of(verdict.tensorType, [1]) }).result,
    );
  }
  op.erase();
}
