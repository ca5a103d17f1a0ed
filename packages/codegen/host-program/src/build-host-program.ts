// From a module at the flow phase to the part of a target's program that is the same for every target.

import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { isPublic, SymbolTable, UnsupportedOps } from '@weft/ir-core';
import type { Operation, Value } from '@weft/ir-core';
import type { BufferRegister, HostProgram, TargetProgram } from '@weft/module-format';
import { controlFlowRules } from './control-flow.ts';
import { dispatchRules } from './dispatches.ts';
import { floatRules } from './floats.ts';
import { GlobalTable } from './globals.ts';
import { integerRules } from './integers.ts';
import { placeReleases } from './liveness.ts';
import { signatureOf, updatesOf } from './signature.ts';
import { flopsOf } from './sites.ts';
import { tensorRules } from './tensors.ts';
import { Translation } from './translation.ts';
import type { ExecutableLaunch, ModuleContext } from './translation.ts';

/** A target adds its name, code and kernel table to make a `TargetProgram`. */
export type HostParts = Pick<TargetProgram, 'globals' | 'parameters' | 'initializer' | 'functions'>;

const RULES = new Map([...integerRules, ...floatRules, ...tensorRules, ...dispatchRules, ...controlFlowRules]);

/** `launchOf` is called once for each `flow.executable` that is dispatched, so a target may generate its kernel there. */
export function buildHostProgram(module: Operation, launchOf: (executable: Operation) => ExecutableLaunch): HostParts {
  const symbols = new SymbolTable(module);
  const launches = new Map<string, ExecutableLaunch>();
  const context: ModuleContext = {
    rules: RULES,
    globals: new GlobalTable(module, symbols),
    unsupported: new UnsupportedOps(),
    launchOf(name) {
      const launch = launches.get(name) ?? { flops: flopsOf(symbols.get(name)), ...launchOf(symbols.get(name)) };
      launches.set(name, launch);
      return launch;
    },
  };

  const { operations } = module.body;
  const initializers = operations.filter((op) => util.initializer.is(op));
  const initializer = initializers.length > 0 ? translateInitializers(context, initializers) : undefined;
  const functions = operations
    .filter((op) => func.func.is(op) && isPublic(op))
    .map((op) => ({
      name: func.func.read(op).sym_name,
      signature: signatureOf(op),
      program: translateFunction(context, op),
    }));
  context.unsupported.throwIfAny();
  const { globals, parameters } = context.globals;
  return { globals, parameters, initializer, functions };
}

/** One program that runs `initializers` in turn. */
function translateInitializers(context: ModuleContext, initializers: readonly Operation[]): HostProgram {
  const translation = new Translation(context);
  const program = translation.builder.program(() => {
    for (const { body } of initializers) translation.translate(body);
    return translation.pass([]);
  });
  return placeReleases(program, []);
}

function translateFunction(context: ModuleContext, op: Operation): HostProgram {
  const translation = new Translation(context);
  // Declared first, the arguments get the registers in which a call puts them.
  const { buffers } = translation.declare(op.body.arguments);
  const program = translation.builder.program(() => {
    const { operands } = translation.translate(op.body);
    const updates = updatesOf(op);
    const results = translation.pass(operands.filter((_, position) => !updates.includes(position)));
    const updated = op.body.arguments.flatMap((argument) => {
      const position = updates[argument.index];
      return position === undefined ? [] : [yieldUpdate(translation, argument, operands[position])];
    });
    return { numbers: results.numbers, buffers: [...results.buffers, ...updated] };
  });
  return placeReleases(program, buffers);
}

/** The caller's tensor takes the new contents, so it can't change its shape. */
function yieldUpdate(translation: Translation, argument: Value, update: Value): BufferRegister {
  const { builder } = translation;
  const [before, after] = [argument, update].map((value) => translation.sizes(value));
  before.forEach((size, axis) => {
    if (size === after[axis]) return;
    const message = `axis ${axis} of the mutable argument ${argument.index} has size {0}, and cannot become {1}`;
    const values = [size, after[axis]];
    builder.emit({ op: 'assert', condition: builder.binary('eq', size, after[axis]), message, values });
  });
  return builder.view(translation.buffer(update));
}
