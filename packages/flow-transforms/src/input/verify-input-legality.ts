// The gate into the flow pipeline: nothing of a frontend may be left.
import { irregularityOf } from '@weft/dialect-linalg';
import {
  closestMatch,
  elementOf,
  moduleOp,
  UnsupportedError,
  UnsupportedOps,
  walk,
  type Pass,
  type Value,
} from '@weft/ir-core';
import { ELEMENT_TYPES } from '@weft/module-format';
import { coreDialects } from '../dialects.ts';

const LEGAL_OPS = new Set([moduleOp, ...coreDialects.flatMap((dialect) => dialect.ops)]);
const LEGAL_TYPES = new Set<string>(ELEMENT_TYPES.filter((type) => !/^(ui|complex)/.test(type)));

/** Refuses a module that holds an op or a type that the pipeline does not take. */
export const verifyInputLegality: Pass = {
  name: 'iree-verify-input-legality',
  summary: 'Names every operation and type that the flow pipeline cannot compile.',
  run(module) {
    const unsupported = new UnsupportedOps();
    const advised = new Set<string>();
    let illegalValue: Value | undefined;
    walk(module, (op) => {
      if (LEGAL_OPS.has(op.definition)) {
        const irregularity = irregularityOf(op);
        if (irregularity) throw new UnsupportedError(`'${op.name}' ${irregularity}`, op.location);
        illegalValue ??= op.results.find(isIllegal) ?? op.regions[0]?.blocks[0]?.arguments.find(isIllegal);
        return;
      }
      unsupported.add(op, { note: advised.has(op.name) ? undefined : adviceFor(op.name) });
      advised.add(op.name);
    });
    unsupported.throwIfAny();
    if (illegalValue) {
      const note = `tensors must have a known rank, and elements of one of ${[...LEGAL_TYPES].join(', ')}`;
      throw new UnsupportedError(`the type ${illegalValue.type.text} is not supported`, illegalValue.location, [note]);
    }
  },
};

function adviceFor(name: string): string | undefined {
  if (name.startsWith('check.')) return 'run a self-checking program with `weft check`';
  const match = closestMatch(
    name,
    [...LEGAL_OPS].map((op) => op.name),
  );
  return match && `did you mean ${match} for ${name}?`;
}

function isIllegal({ type }: Value): boolean {
  return type.kind !== 'index' && !LEGAL_TYPES.has(elementOf(type).text);
}
