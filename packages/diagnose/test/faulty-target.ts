// Plugins with a fault planted in them, for the tools to find.
import { createSession } from '@weft/api';
import { arith, func } from '@weft/dialect-standard';
import { Builder, cloneOp, walk, type Operation, type Plugin, type Target } from '@weft/ir-core';

/** Makes each subtraction of floats an addition. */
function addForSubtracting(module: Operation): void {
  walk(
    module,
    (op) => arith.subf.is(op) && op.replaceWith(arith.addf.build(Builder.before(op), arith.subf.read(op)).results),
  );
}

/** Makes each function return its first argument. */
function returnArgument(module: Operation): void {
  for (const { body } of module.body.operations.filter((op) => func.func.is(op))) {
    body.terminator.operands[0].uses.find(({ user }) => user === body.terminator)?.set(body.arguments[0]);
  }
}

const [wasm] = createSession().targets;

function faulty(name: string, plantFault: (module: Operation) => void): Target {
  const compile: Target['compile'] = (module, context) => {
    const copy = cloneOp(module);
    plantFault(copy);
    return wasm.compile(copy, context);
  };
  return { name, capabilities: wasm.capabilities, compile };
}

export const faultyTargets: Plugin = {
  name: 'faulty',
  targets: [faulty('faulty-kernels', addForSubtracting), faulty('faulty-host', returnArgument)],
};
