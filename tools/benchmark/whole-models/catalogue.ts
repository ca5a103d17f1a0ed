// The models that are timed, and their inputs. tools/models/write_speed_cases.py exports them.
import { compareTensors, DEFAULT_TOLERANCE } from '@weft/tensor-io';
import type { InputSpec } from '../contestants/protocol.ts';
import type { Judge } from '../race.ts';
import { byRelativeError, QUANTISED_ERROR } from '../relative-error.ts';

export type Dims = Readonly<Record<string, number>>;

export interface TimedModel {
  /** The name of its case folder. */
  readonly name: string;
  readonly title: string;
  readonly judge: Judge;
}

/** A model that answers in one call. */
export interface Encoder extends TimedModel {
  /** The sizes of the file's named dims. */
  dims(batch: number): Dims;
  inputs(batch: number): InputSpec[];
}

export interface Decoder extends TimedModel {
  inputs(past: number): InputSpec[];
  /** The least that any engine must read to decode a token: each weight that is multiplied, and the cache. */
  bytesRead(past: number): number;
}

export interface Catalogue {
  /** Each has a count of its operations. */
  readonly floatModels: readonly Encoder[];
  /** Those among them that are also compiled with their dims left dynamic. */
  readonly dynamicModels: readonly Encoder[];
  readonly quantisedModels: readonly Encoder[];
  readonly decoders: readonly Decoder[];
  /** Files with a setting that onnxruntime-web ignores. */
  readonly nativeDecoders: readonly Decoder[];
}

/** What the conformance cases of whole models allow against PyTorch. */
export const closely: Judge = (actual, expected) =>
  compareTensors(actual, expected, { ...DEFAULT_TOLERANCE, f32: { absolute: 1e-3, relative: 0 } });

export const roughly: Judge = byRelativeError(QUANTISED_ERROR);

const classifier = (name: string, title: string): Encoder => ({
  name,
  title,
  judge: closely,
  dims: (batch) => ({ batch }),
  inputs: (batch) => [{ shape: [batch, 3, 224, 224], values: 'picture' }],
});

const minilm: Encoder = {
  name: 'minilm',
  title: 'MiniLM-L6',
  judge: closely,
  dims: (batch) => ({ batch_size: batch, sequence_length: 128 }),
  inputs: (batch) => (['tokens', 'ones', 'zeros'] as const).map((values) => ({ shape: [batch, 128], values })),
};

const distilgpt2: Encoder = {
  name: 'distilgpt2',
  title: 'DistilGPT2',
  judge: closely,
  dims: (batch) => ({ batch, sequence: 32 }),
  inputs: (batch) => [{ shape: [batch, 32], values: 'tokens' }],
};

const SMOLLM2 = { layers: 30, width: 576, hidden: 1536, vocabulary: 49_152, cacheHeads: 3, headSize: 64 };

/** A 4-bit code, and its share of the scale that 32 of them have. */
const BYTES_PER_CODE = 1 / 2 + 4 / 32;

/** The head, and the cache, are f32 in every file. */
function smollm2Bytes(bytesPerWeight: number, past: number): number {
  const { layers, width, hidden, vocabulary, cacheHeads, headSize } = SMOLLM2;
  const cached = 2 * cacheHeads * headSize;
  const weights = width * (2 * width + cached + 3 * hidden);
  return layers * (weights * bytesPerWeight + 4 * cached * past) + 4 * width * vocabulary;
}

const smollm2 = (name: string, title: string, bytesPerWeight: number): Decoder => ({
  name,
  title,
  judge: closely,
  bytesRead: (past) => smollm2Bytes(bytesPerWeight, past),
  inputs: (past) => [
    { shape: [1, 1], values: 'tokens' },
    { shape: [1, past + 1], values: 'ones' },
    { shape: [1, 1], values: 'positions' },
    ...Array<InputSpec>(2 * SMOLLM2.layers).fill({
      shape: [1, SMOLLM2.cacheHeads, past, SMOLLM2.headSize],
      values: 'cache',
    }),
  ],
});

export const CATALOGUE: Catalogue = {
  floatModels: [
    classifier('resnet18', 'ResNet-18'),
    classifier('resnet50', 'ResNet-50'),
    classifier('mobilenetv2', 'MobileNetV2'),
    minilm,
    classifier('vit-small', 'ViT-S/16'),
    distilgpt2,
  ],
  dynamicModels: [minilm],
  quantisedModels: [{ ...minilm, name: 'minilm-int8', title: 'MiniLM-L6, int8', judge: roughly }],
  // In onnxruntime's own fused ops.
  decoders: [
    smollm2('smollm2-fused', 'SmolLM2-135M, f32', 4),
    smollm2('smollm2-q4', 'SmolLM2-135M, 4-bit', BYTES_PER_CODE),
  ],
  // With MatMulNBits' `accuracy_level` at 4, at which onnxruntime rounds rows to 8 bits, and Weft to 16.
  nativeDecoders: [
    { ...smollm2('smollm2-q4-int8', 'SmolLM2-135M, 4-bit, integer rows', BYTES_PER_CODE), judge: roughly },
  ],
};
