// The passes that replace one element type with another, under IREE's names.
import { arith, func } from '@weft/dialect-standard';
import { bf16, f16, f32, f64, i32, i64, walk, type FloatType, type Pass, type Type } from '@weft/ir-core';
import { convertType, type Conversion } from './conversion.ts';
import { Dataflow } from './dataflow.ts';
import { DISPENSABLE_F64, findF64 } from './dispensable-f64.ts';
import { checkUnknownOps } from './early-input.ts';
import { floatDemotion } from './float-constants.ts';
import { floatRules } from './float-rules.ts';
import { integerRules } from './integer-rules.ts';
import { promotionRules } from './promotion-rules.ts';
import { rewrite } from './rewrite.ts';
import { convertSignature } from './signatures.ts';
import { chooseSpared } from './sparing.ts';
import { convertOrderKeys } from './total-order.ts';

export { findF64, markDispensableF64 } from './dispensable-f64.ts';

function conversionPass(conversion: Conversion): Pass {
  const { from, to } = conversion;
  const name = `${from.width > to.width ? 'demote' : 'promote'}-${from.text}-to-${to.text}`;
  return {
    name: `iree-input-conversion-${name}`,
    aliases: [`iree-util-${name}`],
    summary: `Converts ${from.text} to ${to.text} in operations, constants, globals and signatures.`,
    isModuleWide: true,
    run(module, context) {
      if (from.kind === 'float' && to.kind === 'float') convertOrderKeys(module, from, to);
      const answers = new Map<Type, boolean>();
      const dataflow = new Dataflow(module, (type) => {
        if (!answers.has(type)) answers.set(type, convertType(type, conversion) !== type);
        return answers.get(type) === true;
      });
      const rules = conversion.rulesFor(dataflow);
      chooseSpared(dataflow, rules);
      rewrite(dataflow, conversion, rules);
      walk(module, (op) => {
        if (func.func.is(op)) convertSignature(op, conversion, (warning) => context.report(warning));
      });
      checkUnknownOps(module, dataflow, conversion);
    },
  };
}

function demoteFloat(from: FloatType, to: FloatType): Pass {
  return conversionPass({ from, to, rulesFor: (dataflow) => floatRules(dataflow, floatDemotion(from, to)) });
}

function promoteFloat(from: FloatType): Pass {
  return conversionPass({ from, to: f32, rulesFor: () => promotionRules(from) });
}

/** Also ui64 to ui32. */
export const demoteI64ToI32 = conversionPass({ from: i64, to: i32, rulesFor: integerRules });
/** For targets and users that would rather have speed than f64. */
export const demoteF64ToF32 = demoteFloat(f64, f32);
/** Halves the size of weights and tensors, at the cost of precision. */
export const demoteF32ToF16 = demoteFloat(f32, f16);
/** Widens bf16, in signatures too. */
export const promoteBf16ToF32 = promoteFloat(bf16);
/** Widens f16, in signatures too. */
export const promoteF16ToF32 = promoteFloat(f16);

/** Spares only what reads or writes the bits of an f64, which would mean nothing in f32. */
const demoteAllF64 = conversionPass({
  from: f64,
  to: f32,
  rulesFor: (dataflow) => ({
    ...floatRules(dataflow, floatDemotion(f64, f32)),
    needsOldType: ({ op }) => arith.bitcast.is(op),
  }),
});

/** Acts only on a module that `markDispensableF64` has marked. */
export const demoteDispensableF64: Pass = {
  name: 'weft-demote-dispensable-f64',
  summary: 'For a target without f64: converts to f32 the f64 that the program did not ask for, with a warning.',
  isModuleWide: true,
  run(module, context) {
    const first = DISPENSABLE_F64 in module.attributes ? findF64(module) : undefined;
    if (!first) return;
    const message = 'this is computed in f32, where a target that has f64 would use that for accuracy';
    context.report({ severity: 'warning', message, location: first.location });
    return demoteAllF64.run(module, context);
  },
};
