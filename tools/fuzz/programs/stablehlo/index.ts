// Random StableHLO, with XLA as its peer.
import { ELEMENT_TYPES, type ElementType } from '@weft/module-format';
import { isPortable, randomProgram, type Language } from '../language.ts';
import { PythonPeer } from '../python-peer.ts';
import { contractionSteps } from './contractions.ts';
import { controlFlowSteps } from './control-flow.ts';
import { denseSteps } from './dense-layers.ts';
import { elementwiseSteps } from './elementwise.ts';
import { indexingSteps } from './indexing.ts';
import { layerSteps } from './layers.ts';
import { movementSteps } from './movement.ts';
import { reductionSteps } from './reductions.ts';
import { programText } from './text.ts';

// prettier-ignore
const COMMON_TYPES: readonly ElementType[] = [
  'i1', 'i8', 'i16', 'i32', 'i32', 'i64', 'ui8', 'ui16', 'ui32', 'ui64', 'f16', 'bf16', 'f32', 'f32', 'f64', 'complex<f32>',
];

const ALL_TYPES = [...COMMON_TYPES, ...COMMON_TYPES, ...COMMON_TYPES, ...ELEMENT_TYPES];

// prettier-ignore
const FAMILIES = [elementwiseSteps, movementSteps, reductionSteps, contractionSteps, layerSteps, denseSteps, indexingSteps, controlFlowSteps];

const xla = new PythonPeer('tools.fuzz.programs.stablehlo.xla');

export const stablehlo: Language<string> = {
  name: 'stablehlo',
  extension: '.mlir',
  programOf: (seed) => randomProgram(seed, isPortable(seed) ? [...COMMON_TYPES, 'f8E5M2'] : ALL_TYPES, FAMILIES),
  flags: [],
  write: (program) => programText(program),
  peer: 'XLA',
  async runOnPeer(program) {
    const results = [];
    for (const [call, inputs] of program.calls.entries())
      results.push(await xla.run(programText(program, call), inputs));
    return results;
  },
};
