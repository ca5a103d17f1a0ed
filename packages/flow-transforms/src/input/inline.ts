// Inlines every call, so that fusion and buffer planning see a whole function at once.
import { func } from '@weft/dialect-standard';
import {
  Builder,
  removeDeadSymbols,
  SymbolTable,
  UnsupportedError,
  walk,
  type Operation,
  type Pass,
} from '@weft/ir-core';
import { callablesOf } from '../host-blocks.ts';

export const inline: Pass = {
  name: 'inline',
  summary: 'Replaces each call by the body of its function.',
  isModuleWide: true,
  run(module) {
    const symbols = new SymbolTable(module);
    const states = new Map<Operation, 'inlining' | 'done'>();
    const inlineCalls = (caller: Operation): void => {
      if (states.has(caller)) return;
      states.set(caller, 'inlining');
      walk(caller, (op) => {
        const call = func.call.match(op);
        if (!call) return;
        const callee = symbols.get(call.callee);
        if (states.get(callee) === 'inlining') {
          throw new UnsupportedError(`@${call.callee} calls itself; recursion is not supported`, op.location);
        }
        if (callee.regions[0].blocks.length === 0)
          throw new UnsupportedError(`@${call.callee} has no body`, op.location);
        inlineCalls(callee);
        op.replaceWith(Builder.before(op).inline(callee.body, call.operands));
      });
      states.set(caller, 'done');
    };
    callablesOf(module).forEach(inlineCalls);
    removeDeadSymbols(module);
  },
};
