// Finds all that can't be converted before any of it is, so that one error lists it all.
import { stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  referencedSymbols,
  UNKNOWN_TYPE,
  UnsupportedOps,
  walk,
  type Operation,
  type SymbolTable,
  type Type,
} from '@weft/ir-core';
import { isElementType } from '@weft/module-format';
import { customCalls } from './lowerings/custom-calls.ts';
import { needsOtherDevices } from './lowerings/devices.ts';
import { lowerings } from './lowerings/index.ts';

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/@(lapack|cu|hip|blas)/, 'write the factorisation with jax.numpy, or compute it outside the exported function'],
  [/callback|after_all|token/, 'remove jax.debug calls and other callbacks from the exported function'],
  [/\.(infeed|recv)/, 'pass the data as an argument'],
  [/\.(outfeed|send)/, 'return the data as a result'],
  [/several devices|manual_computation/, 'export the function for one device'],
  [/\.rng$/, 'use jax.random, whose key is an argument'],
];

export function containsStablehlo(module: Operation): boolean {
  let isFound = false;
  walk(module, (op) => (isFound ||= /^(stablehlo|chlo|sdy)\./.test(op.name) || hasJaxSignature(op)));
  return isFound;
}

/** A function that only passes its arguments on has no op to tell by. */
function hasJaxSignature(op: Operation): boolean {
  return func.func.match(op)?.res_attrs.some((attributes) => 'jax.result_info' in attributes) ?? false;
}

export function checkLegality(module: Operation, entryPoints: readonly Operation[], symbols: SymbolTable): void {
  const unsupported = new UnsupportedOps();
  const check = (op: Operation): void => {
    const label = faultOf(op) ?? (needsOtherDevices(op, module) ? `${op.name} across several devices` : undefined);
    if (label) unsupported.add(op, { label, note: ADVICE.find(([pattern]) => pattern.test(label))?.[1] });
  };
  const progress = new Map<Operation, 'open' | 'done'>();
  const visit = (fn: Operation): void => {
    progress.set(fn, 'open');
    check(fn);
    walk(fn, (op) => {
      check(op);
      for (const name of op.has('unregistered') ? [] : referencedSymbols(op)) {
        const callee = symbols.find(name);
        if (!callee || !func.func.is(callee)) continue;
        if (callee.regions[0].blocks.length === 0)
          unsupported.add(op, { label: `a call to @${name}, which has no body` });
        else if (progress.get(callee) === 'open') unsupported.add(op, { label: `a recursive call to @${name}` });
        else if (!progress.has(callee)) visit(callee);
      }
    });
    progress.set(fn, 'done');
  };
  for (const op of module.body.operations) if (op.has('unregistered')) check(op);
  for (const entryPoint of entryPoints) if (!progress.has(entryPoint)) visit(entryPoint);
  unsupported.throwIfAny();
}

/** How to list `op`, if it can't be converted. A type is blamed on the op that makes it. */
function faultOf(op: Operation): string | undefined {
  if (stablehlo.returnOp.is(op) || func.ret.is(op) || util.ret.is(op) || util.initializer.is(op)) return undefined;
  const signature = func.func.match(op)?.function_type;
  if (!signature && !lowerings.has(op.definition)) return op.name;
  const target = stablehlo.customCall.match(op)?.call_target_name;
  if (target !== undefined && !customCalls.has(target)) return `${op.name} @${target}`;
  const type = (signature?.inputs ?? op.results.map((result) => result.type)).find((type) => !isSupported(type));
  return type && `${op.name} with the type ${(type.kind === 'tensor' ? type.element : type).text}`;
}

function isSupported(type: Type): boolean {
  if (type.kind !== 'tensor') return type === UNKNOWN_TYPE;
  return type.element.kind === 'index' || isElementType(type.element.text.replace(/^si(?!1$)/, 'i'));
}
