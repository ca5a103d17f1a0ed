// The call that each task makes, through transformers.js's public API alone.
import { picture } from '../benchmark/contestants/picture.ts';
import { Random } from '../benchmark/random.ts';
import { NEW_TOKENS, type Answer, type DataType, type Job, type PipelineName } from './protocol.ts';
import type { Pipeline, Tensor, Transformers } from './transformers.ts';

export type Call = () => Promise<Answer>;

/** Of unlike lengths, so that the batch is padded and masked. */
const SENTENCES = [
  'The film is slow to start, but its last hour is as tense and as moving as anything that I have seen this year.',
  'A dull, overlong remake.',
  'The weaver passes the weft over and under the warp, and beats each row down against the one before it.',
  'Nobody in the cast seems to know why they are there, and by the end neither did I.',
];

const PROMPTS: Record<DataType, string> = {
  fp32: `${SENTENCES[2]} A loom is`,
  // A last bit moves this model's logits by about 1, even between two settings of onnxruntime. In the sequel to this
  // prompt each token leads by 2, so rounding does not choose it.
  q8: `${Array.from({ length: 22 }, (_, at) => at + 1).join(', ')},`,
};

const PHOTO = { width: 320, height: 240 };

const numbersOf = ({ data }: Tensor): number[] => Array.from(data, Number);

type Scores = readonly { readonly label: string; readonly score: number }[];

/** The logits, but for their mean, in the order of their labels. Probabilities near 0 and 1 would hide any difference. */
function logitsOf(scores: Scores): number[] {
  const logarithms = scores.toSorted((a, b) => a.label.localeCompare(b.label)).map(({ score }) => Math.log(score));
  const mean = logarithms.reduce((sum, value) => sum + value) / logarithms.length;
  return logarithms.map((value) => value - mean);
}

function photo({ RawImage }: Transformers): object {
  const { width, height } = PHOTO;
  const planes = picture([1, 3, height, width], new Random(1));
  const pixel = (_: unknown, at: number): number => 128 + 60 * planes[(at % 3) * width * height + Math.floor(at / 3)];
  return new RawImage(Uint8ClampedArray.from({ length: planes.length }, pixel), width, height, 3);
}

const PIPELINE_CALLS: Record<PipelineName, (pipeline: Pipeline, library: Transformers, dataType: DataType) => Call> = {
  'feature-extraction': (extract) => async () => ({
    embeddings: numbersOf(await extract<Tensor>(SENTENCES, { pooling: 'mean', normalize: true })),
  }),
  'text-classification': (classify) => async () => ({
    logits: (await classify<Scores[]>(SENTENCES, { top_k: null })).flatMap(logitsOf),
  }),
  'image-classification': (classify, library) => {
    const image = photo(library);
    return async () => ({ logits: logitsOf(await classify<Scores>(image, { top_k: null })) });
  },
  'text-generation': (generate, _, dataType) => async () => {
    const steps: bigint[][] = [];
    const streamer = { put: ([tokens]: bigint[][]) => steps.push(tokens), end: () => {} };
    await generate(PROMPTS[dataType], {
      do_sample: false,
      min_new_tokens: NEW_TOKENS,
      max_new_tokens: NEW_TOKENS,
      streamer,
    });
    // The first step is the prompt.
    return { tokens: steps.slice(1).flat().map(Number) };
  },
};

function tensorOperations(library: Transformers): Call {
  const random = new Random(1);
  const noise = (...shape: number[]): Tensor =>
    new library.Tensor(
      'float32',
      random.floats(
        shape.reduce((count, size) => count * size),
        1,
      ),
      shape,
    );
  const [image, rows, columns] = [noise(1, 3, 48, 64), noise(80, 200), noise(200, 30)];
  const resized = (mode: string): Promise<Tensor> => library.interpolate_4d(image, { size: [75, 40], mode });
  return async () => {
    const [largest, places] = await library.topk(rows, 7);
    const results = {
      nearest: await resized('nearest'),
      bilinear: await resized('bilinear'),
      bicubic: await resized('bicubic'),
      product: await library.matmul(rows, columns),
      spectrum: await library.rfft(rows, new library.Tensor('int64', [-1n], [])),
      slice: await library.slice(image, [40, 1], [3, -2], [2, 3], [-2, 3]),
      largest,
      places,
    };
    return Object.fromEntries(
      Object.entries(results).flatMap(([name, result]) => [
        [name, numbersOf(result)],
        [`shape of ${name}`, result.dims],
      ]),
    );
  };
}

export async function callFor(library: Transformers, { task, model, dataType, threads, provider }: Job): Promise<Call> {
  if (task === 'tensor-operations') return tensorOperations(library);
  const session_options = { intraOpNumThreads: threads, ...(provider && { executionProviders: [provider] }) };
  return PIPELINE_CALLS[task](
    await library.pipeline(task, model, { dtype: dataType, session_options }),
    library,
    dataType,
  );
}
