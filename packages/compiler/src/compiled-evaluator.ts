// Evaluates large constants by compiling them for a target and running the result.
import { flowPipeline, type ConstantEvaluator, type FlowSettings } from '@weft/flow-transforms';
import { Options, runPasses, type Target } from '@weft/ir-core';
import { writeModule } from '@weft/module-format';
import { load } from '@weft/runtime';
import type { PluginRegistry } from './registry.ts';

/** The flow pipeline's settings, with an evaluator if the session has a target that can serve as one. */
export function flowSettingsOf(registry: PluginRegistry, options: Options): FlowSettings {
  const target = registry.targets(options).find(({ evaluatesConstants }) => evaluatesConstants);
  return { options, evaluateCompiled: target && compiledEvaluator(target, options) };
}

/** The arithmetic is strict, so that a module doesn't depend on the machine that compiled it. */
function compiledEvaluator(target: Target, options: Options): ConstantEvaluator {
  // Packing a weight is itself a constant to evaluate, and is not worth it for one use.
  const capabilities = { ...target.capabilities(options), panelWidth: undefined };
  return async (module) => {
    // The session's flags are for the user's program: constants are not traced, for instance.
    const phases = flowPipeline({ options: new Options([]), capabilities });
    await runPasses(module, [...phases['dispatch-creation'], ...phases.flow]);
    const program = await target.compile(module, { options, report: () => undefined, strict: true });
    const model = await load(writeModule([program]), { threads: 1, inline: true, relaxedSimd: false });
    try {
      return await model.run();
    } finally {
      await model.dispose();
    }
  };
}
