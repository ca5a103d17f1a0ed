// In IREE, flow passes work on named linalg ops and on branches, which here don't outlast the phase `input`. So a flow
// pass that is run by name first rewrites those, as that phase would have.
import { verifyInputLegality } from '@weft/flow-transforms';
import { runPasses, UnsupportedError, type Operation, type Pass } from '@weft/ir-core';
import { commonInputConversion } from '../input-phase.ts';
import type { PluginRegistry } from '../registry.ts';

/** Those that take any op as it comes. */
const GENERAL_PASSES = new Set([
  'canonicalize',
  'cse',
  'symbol-dce',
  'iree-util-apply-patterns',
  'iree-util-fold-globals',
  'iree-util-simplify-global-accesses',
  'iree-util-strip-debug-ops',
]);

export function takingInputOps([first, ...rest]: readonly Pass[], registry: PluginRegistry): Pass[] {
  const run: Pass['run'] = async (module, context) => {
    const needsFrontend = registry.inputTypes(context.options).some((type) => type.detect?.(module));
    if (!needsFrontend && !(await isLegal(module)))
      await runPasses(module, [commonInputConversion], { report: context.report });
    await first.run(module, context);
  };
  return [GENERAL_PASSES.has(first.name) ? first : { ...first, run }, ...rest];
}

async function isLegal(module: Operation): Promise<boolean> {
  try {
    await runPasses(module, [verifyInputLegality]);
    return true;
  } catch (error) {
    if (error instanceof UnsupportedError) return false;
    throw error;
  }
}
