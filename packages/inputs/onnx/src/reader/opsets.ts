// Which opsets a model may have.
import { InvalidInputError, UnsupportedError } from '@weft/ir-core';
import type { Opsets } from '../registry.ts';
import type { Node } from './model.ts';

export const NEWEST_OPSET = 29;
const OLDEST_OPSET = 7;

const CONVERT = "convert the model to another opset, with the onnx package's version_converter";

/**
 * A model of an older opset is read if its operators meant the same then as in opset 7. These did not,
 * and are listed under the opset from which they did.
 */
const LAST_CHANGED: readonly (readonly [number, string])[] = [
  [2, 'GlobalLpPool LpPool Pad Split'],
  [4, 'Concat'],
  [5, 'Reshape'],
  [6, 'Abs Cast Ceil Clip Elu Exp Floor HardSigmoid InstanceNormalization LeakyRelu Log Max Mean Min Neg'],
  [6, 'Reciprocal Relu Selu Sigmoid Sqrt Sum Tanh Tile'],
  [7, 'Add And AveragePool BatchNormalization Div Dropout Equal GRU Gemm Greater LSTM Less Mul Or PRelu Pow RNN'],
  [7, 'Sub Upsample Xor'],
];

export function checkOpsets(opsets: Opsets): void {
  const version = opsets.get('') ?? NEWEST_OPSET;
  if (version > NEWEST_OPSET)
    throw new UnsupportedError(
      `the model has opset ${version}, and the newest that is supported is ${NEWEST_OPSET}`,
      undefined,
      [CONVERT],
    );
}

export function checkOperatorVersion({ type, domain }: Node, opsets: Opsets): void {
  const version = opsets.get(domain);
  if (domain !== '') return;
  if (version === undefined)
    throw new InvalidInputError(`${type} is in the default domain, for which the model names no opset`);
  if (
    version < OLDEST_OPSET &&
    LAST_CHANGED.some(([since, types]) => version < since && types.split(' ').includes(type))
  )
    throw new UnsupportedError(
      `the model has opset ${version}, and ${type} is supported from opset ${OLDEST_OPSET}`,
      undefined,
      [CONVERT],
    );
}
