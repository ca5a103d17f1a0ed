// Finds all that can't be converted before any of it is, so that one error lists it all.
import { stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import {
  elementOf,
  isPublic,
  referencedSymbols,
  UNKNOWN_TYPE,
  UnsupportedOps,
  type Operation,
  type SymbolTable,
  type Type,
} from '@weft/ir-core';
import { isElementType } from '@weft/module-format';
import { flattenTuples } from './flatten-tuples.ts';
import { legaliseQuantised, legalTypes } from './legalise-quantised.ts';
import { tensorTypeOf } from './lowering.ts';
import { customCalls } from './lowerings/custom-calls.ts';
import { needsOtherDevices } from './lowerings/devices.ts';
import { isOwn, scalarRegionAround } from './mixed-ops.ts';

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /@(lapack_.(geev|gees)|\w+_eig_)/,
    'of the eigenproblems only the Hermitian one is supported: use eigh, or compute this outside the exported function',
  ],
  [/@(cu|hip)[a-z]*_/, "export the function with platforms=['cpu']"],
  [/(^|@)check\./, 'run a self-checking program with `weft check`'],
  [/callback/, 'remove jax.debug calls and other callbacks from the exported function'],
  [/\.(infeed|recv)/, 'pass the data as an argument'],
  [/\.(outfeed|send)/, 'return the data as a result'],
  [/several devices/, 'export the function for one device'],
  [/^stablehlo\.\w*(tuple|token|after_all|async_)/, `run ${flattenTuples.name} first`],
  [/ on quantised/, `run ${legaliseQuantised.name} first`],
];

export function checkLegality(module: Operation, entryPoints: readonly Operation[], symbols: SymbolTable): void {
  const unsupported = new UnsupportedOps();
  const check = (op: Operation): void => {
    const label = faultOf(op) ?? (needsOtherDevices(op, module) ? `${op.name} across several devices` : undefined);
    if (label) unsupported.add(op, { label, note: ADVICE.find(([pattern]) => pattern.test(label))?.[1] });
  };
  for (const op of module.body.operations) if (op.has('unregistered')) check(op);
  unsupported.search(entryPoints, (chain) => {
    check(chain[chain.length - 1]);
    return (op) => {
      check(op);
      const referenced = op.has('unregistered')
        ? []
        : referencedSymbols(op).flatMap((name) => symbols.find(name) ?? []);
      return referenced.filter((symbol) => func.func.is(symbol));
    };
  });
  unsupported.throwIfAny();
}

const NEVER_COPIED = /^(stablehlo|chlo|mhlo|sdy|shape|check)\./;

/** The copied ops that mean the same when a complex number becomes a trailing axis. */
const CARRIES_COMPLEX = /^(scf\.|func\.|tensor\.empty|flow\.tensor\.tie_shape|util\.optimization_barrier)/;

/** How to list `op`, if it can't be converted. A type is blamed on the op that makes it. */
function faultOf(op: Operation): string | undefined {
  if (op.has('unregistered')) return op.name;
  const fault = isOwn(op) ? conversionFault(op) : copyFault(op);
  if (fault !== undefined) return fault;
  const signature = func.func.match(op)?.function_type;
  const type = signature
    ? signature.inputs.find((each) => !isSupported(each) || (isPublic(op) && each.kind === 'opaque'))
    : op.results.find((result) => !isSupported(result.type))?.type;
  return type && `${op.name} with the type ${elementOf(type).text}`;
}

function conversionFault(op: Operation): string | undefined {
  const target = stablehlo.customCall.match(op)?.call_target_name;
  if (target !== undefined && !customCalls.has(target)) return `${op.name} @${target}`;
  const outer = scalarRegionAround(op);
  if (outer && !outer.has('unregistered')) return `${op.name} inside ${outer.name}`;
  return legalTypes(op) && `${op.name} on quantised types`;
}

function copyFault(op: Operation): string | undefined {
  if (op.has('terminator')) return undefined;
  if (NEVER_COPIED.test(op.name)) return op.name;
  const isComplex = [...op.operands, ...op.results].some(({ type }) => elementOf(type).kind === 'complex');
  return isComplex && !CARRIES_COMPLEX.test(op.name) ? `${op.name} on complex numbers` : undefined;
}

function isSupported(type: Type): boolean {
  const element = tensorTypeOf(type)?.element;
  if (!element) return type === UNKNOWN_TYPE;
  return element.kind === 'index' || isElementType(element.text.replace(/^si(?!1$)/, 'i'));
}
