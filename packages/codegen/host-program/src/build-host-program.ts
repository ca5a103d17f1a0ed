// From a module at the flow phase to the part of a target's program that is the same for every target.

import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { isPublic, SymbolTable, UnsupportedOps } from '@weft/ir-core';
import type { Block, Operation, Value } from '@weft/ir-core';
import type { HostProgram, TargetProgram } from '@weft/module-format';
import { controlFlowRules } from './control-flow.ts';
import { dispatchRules } from './dispatches.ts';
import { GlobalTable } from './globals.ts';
import { integerRules } from './integers.ts';
import { placeReleases } from './liveness.ts';
import { signatureOf } from './signature.ts';
import { tensorRules } from './tensors.ts';
import { Translation } from './translation.ts';
import type { KernelLaunch, ModuleContext } from './translation.ts';

/** A target adds its name, code and kernel table to make a `TargetProgram`. */
export type HostParts = Pick<TargetProgram, 'globals' | 'initializer' | 'functions'>;

const RULES = new Map([...integerRules, ...tensorRules, ...dispatchRules, ...controlFlowRules]);

/** `launchOf` is called once for each `flow.executable` that is dispatched, so a target may generate its kernel there. */
export function buildHostProgram(module: Operation, launchOf: (executable: Operation) => KernelLaunch): HostParts {
  const symbols = new SymbolTable(module);
  const launches = new Map<string, KernelLaunch>();
  const context: ModuleContext = {
    rules: RULES,
    globals: new GlobalTable(symbols),
    unsupported: new UnsupportedOps(),
    launchOf(name) {
      const launch = launches.get(name) ?? launchOf(symbols.get(name));
      launches.set(name, launch);
      return launch;
    },
  };

  const { operations } = module.body;
  const initializers = operations.filter((op) => util.initializer.is(op)).map(({ body }) => body);
  const initializer = initializers.length > 0 ? translateProgram(context, [], initializers) : undefined;
  const functions = operations
    .filter((op) => func.func.is(op) && isPublic(op))
    .map((op) => ({
      name: func.func.read(op).sym_name,
      signature: signatureOf(op),
      program: translateProgram(context, op.body.arguments, [op.body]),
    }));
  context.unsupported.throwIfAny();
  return { globals: context.globals.globals, initializer, functions };
}

/** One program that runs `blocks` in turn. */
function translateProgram(context: ModuleContext, parameters: readonly Value[], blocks: readonly Block[]): HostProgram {
  const translation = new Translation(context);
  // Declared first, the parameters get the registers in which a call puts them.
  const { buffers } = translation.declare(parameters);
  const program = translation.builder.program(() =>
    translation.pass(blocks.flatMap((block) => translation.translate(block).operands)),
  );
  return placeReleases(program, buffers);
}
