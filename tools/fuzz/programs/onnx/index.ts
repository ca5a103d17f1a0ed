// Random ONNX models, with onnxruntime as their peer.
import type { ElementType } from '@weft/module-format';
import { Random } from '../../random.ts';
import type { Step } from '../graph.ts';
import { isPortable, randomProgram, type Language } from '../language.ts';
import type { Program } from '../program.ts';
import { attentionSteps } from './attention.ts';
import type { Node } from './builder.ts';
import { controlFlowSteps } from './control-flow.ts';
import { convolutionSteps } from './convolutions.ts';
import { elementwiseSteps } from './elementwise.ts';
import { indexingSteps } from './indexing.ts';
import { modelOf } from './model.ts';
import { normSteps } from './norms.ts';
import { runOnOnnxruntime } from './onnxruntime.ts';
import { productSteps } from './products.ts';
import { quantisationSteps } from './quantisation.ts';
import { recurrenceSteps } from './recurrence.ts';
import { reductionSteps } from './reductions.ts';
import { samplingSteps } from './sampling.ts';
import { shapeSteps } from './shapes.ts';
import { signalSteps } from './signals.ts';
import { sizeSteps } from './size-arithmetic.ts';
import { sliceSteps } from './slices.ts';

const OPSETS = [9, 10, 11, 12, 13, 13, 14, 16, 17, 17, 18, 18, 19, 20, 21, 22, 23, 23, 24, 24, 26];

// prettier-ignore
const FAMILIES = [
  elementwiseSteps, shapeSteps, sliceSteps, reductionSteps, productSteps, convolutionSteps, samplingSteps, normSteps,
  attentionSteps, recurrenceSteps, indexingSteps, quantisationSteps, controlFlowSteps, signalSteps, sizeSteps,
];

/** Few operators take a type in the opset that brought it. onnxruntime-node has no tensors of the later ones. */
function typesOf(opset: number, isPortable: boolean): ElementType[] {
  const types: ElementType[] = ['i1', 'i32', 'i32', 'i64', 'i64', 'f16', 'f32', 'f32', 'f64'];
  if (opset >= 14) types.push('i8', 'i16', 'ui8', 'ui16', 'ui32', 'ui64');
  if (opset < 22 || isPortable) return types;
  const narrow: ElementType[] = ['f8E4M3FN', 'f8E4M3FNUZ', 'f8E5M2', 'f8E5M2FNUZ', 'i4', 'ui4'];
  return [...types, ...types, 'bf16', 'bf16', ...narrow];
}

function programOf(seed: number): Program<Node> {
  const opset = new Random(Math.imul(seed, 0x6f4f2a35)).pick(OPSETS);
  const families = FAMILIES.map((steps) =>
    steps.map(
      (step): Step<Node> =>
        (graph) =>
          step(Object.assign(graph, { opset })),
    ),
  );
  return randomProgram(seed, typesOf(opset, isPortable(seed)), families);
}

export const onnx: Language<Node> = {
  name: 'onnx',
  extension: '.onnx',
  programOf,
  flags: ['--iree-torch-use-strict-symbolic-shapes=false', '--iree-torch-decompose-complex-ops=false'],
  write: modelOf,
  peer: 'onnxruntime',
  runOnPeer: (program) => runOnOnnxruntime(modelOf(program), program.calls),
};
