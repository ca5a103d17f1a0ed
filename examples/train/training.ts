// The training loop. The weights and the optimiser's state are made on the device and stay there. Runs in browsers too.
import { tensorToNumbers, type Model, type Tensor } from '@weft/api';

/** As export.py has it. */
const BATCH = 32;
const PIXELS = 8 * 8;

export interface Epoch {
  /** The mean over the epoch's batches. */
  readonly loss: number;
  /** The share of the held-out images that are classified rightly. */
  readonly accuracy: number;
}

/** `digits` holds the arrays of digits.npz. */
export async function* train(model: Model, digits: ReadonlyMap<string, Tensor>, epochs: number): AsyncGenerator<Epoch> {
  const { images, labels, heldOutImages, heldOutLabels } = Object.fromEntries(digits);
  // Each function has the state's tensors first, among its arguments and its results.
  const keep = model.functions.initialise.outputs.map((_, index) => index);
  let { kept: state } = await model.invoke({ seed: 0 }, { function: 'initialise', keep });
  try {
    for (let epoch = 0; epoch < epochs; epoch++) {
      const batches = Math.floor(labels.data.length / BATCH);
      let total = 0;
      for (let first = 0; first < batches * BATCH; first += BATCH) {
        const batch = [
          images.data.subarray(first * PIXELS, (first + BATCH) * PIXELS),
          labels.data.subarray(first, first + BATCH),
        ];
        // JAX marked the state as donated, so the step uses it up. A batch goes in, and only the loss comes back.
        const { results, kept } = await model.invoke([...state, ...batch], { function: 'step', keep });
        state = kept;
        total += tensorToNumbers(results[0])[0];
      }
      const [accuracy] = await model.call('accuracy', ...state, heldOutImages, heldOutLabels);
      yield { loss: total / batches, accuracy: tensorToNumbers(accuracy)[0] };
    }
  } finally {
    for (const tensor of state) tensor.dispose();
  }
}
