// Evaluates large constants by compiling them for a target and running the result.
import { dispatchCreationPipeline, outliningPipeline, type ConstantEvaluator } from '@weft/flow-transforms';
import { runPasses, type Options, type Target } from '@weft/ir-core';
import { writeModule } from '@weft/module-format';
import { load } from '@weft/runtime';

/** The arithmetic is strict, so that a module doesn't depend on the machine that compiled it. */
export function compiledEvaluator(target: Target, options: Options): ConstantEvaluator {
  // Packing a weight is itself a constant to evaluate, and is not worth it for one use.
  const capabilities = { ...target.capabilities, panelWidth: undefined };
  const passes = [...dispatchCreationPipeline({ options, capabilities, sharesModule: false }), ...outliningPipeline()];
  return async (module) => {
    await runPasses(module, passes, { options });
    const program = await target.compile(module, { options, report: () => undefined, strict: true });
    const model = await load(writeModule([program]), { threads: 1, inline: true, relaxedSimd: false });
    try {
      return await model.run();
    } finally {
      await model.dispose();
    }
  };
}
