// Plugins with a fault planted in them, for the tools to find.
import { createSession } from '@weft/api';
import { arith } from '@weft/dialect-standard';
import { Builder, cloneOp, walk, type Operation, type Plugin } from '@weft/ir-core';

/** Makes each subtraction of floats an addition. */
export function plantFault(module: Operation): void {
  walk(
    module,
    (op) => arith.subf.is(op) && op.replaceWith(arith.addf.build(Builder.before(op), arith.subf.read(op)).results),
  );
}

const [wasm] = createSession().targets;

export const faultyTarget: Plugin = {
  name: 'faulty',
  targets: [
    {
      name: 'faulty',
      capabilities: wasm.capabilities,
      compile(module, context) {
        const copy = cloneOp(module);
        plantFault(copy);
        return wasm.compile(copy, context);
      },
    },
  ],
};
