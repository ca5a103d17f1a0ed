// Random programs in the torch dialect, with eager PyTorch as their peer.
import type { ElementType } from '@weft/module-format';
import { randomProgram, type Language } from '../language.ts';
import { isOperation, type Block, type Value } from '../program.ts';
import { encodeTensor, PythonPeer } from '../python-peer.ts';
import type { Detail } from './builder.ts';
import { controlFlowSteps } from './control-flow.ts';
import { creationSteps } from './creation.ts';
import { elementwiseSteps } from './elementwise.ts';
import { imageSteps } from './images.ts';
import { indexingSteps } from './indexing.ts';
import { layerSteps } from './layers.ts';
import { lookupSteps } from './lookups.ts';
import { productSteps } from './products.ts';
import { rearrangementSteps } from './rearrangements.ts';
import { reductionSteps } from './reductions.ts';
import { programText } from './text.ts';
import { viewSteps } from './views.ts';

// prettier-ignore
const TYPES: readonly ElementType[] = [
  'i1', 'ui8', 'i8', 'i16', 'i32', 'i64', 'i64', 'f16', 'f16', 'bf16', 'bf16', 'f32', 'f32', 'f64', 'complex<f32>',
];

// prettier-ignore
const FAMILIES = [
  elementwiseSteps, creationSteps, viewSteps, rearrangementSteps, reductionSteps, productSteps, imageSteps, layerSteps,
  indexingSteps, lookupSteps, controlFlowSteps,
];

const eager = new PythonPeer('tools.fuzz.programs.torch.eager');

/** The block as eager.py takes it, in which a value is its name. */
function encodeBlock({ parameters, statements, results }: Block<Detail>): unknown {
  const names = (values: readonly Value[]): string[] => values.map(({ name }) => name);
  const encoded = statements.map((statement) => ({
    ...(isOperation(statement)
      ? { ...statement, operands: names(statement.operands), regions: statement.regions.map(encodeBlock) }
      : { tensor: encodeTensor(statement.tensor) }),
    results: names(statement.results),
  }));
  return { parameters: names(parameters), statements: encoded, results: names(results) };
}

export const torch: Language<Detail> = {
  name: 'torch',
  extension: '.mlir',
  programOf: (seed) => randomProgram(seed, TYPES, FAMILIES),
  flags: ['--iree-torch-use-strict-symbolic-shapes=false', '--iree-torch-decompose-complex-ops=false'],
  write: programText,
  peer: 'PyTorch',
  async runOnPeer(program) {
    const results = [];
    for (const inputs of program.calls) results.push(await eager.run(encodeBlock(program), inputs));
    return results;
  },
};
