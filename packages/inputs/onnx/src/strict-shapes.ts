// The flag that decides whether a dynamic dim may be a broadcasting 1, for ONNX and torch input alike.
import { defineOption, type Options } from '@weft/ir-core';
import type { Broadcasting } from '@weft/tensor-builder';

/** When it is on, a dynamic dim must equal the size that it is broadcast with. */
export const strictSymbolicShapes = defineOption({
  name: 'iree-torch-use-strict-symbolic-shapes',
  nameInPass: 'strict-symbolic-shapes',
  kind: 'boolean',
  default: true,
  help: 'In torch and ONNX input, never take a dynamic dim to be a 1 that broadcasts.',
});

/** The rule that `strictSymbolicShapes` asks for, as the tensor builder takes it. */
export function broadcastingOf(options: Options): Broadcasting {
  const advice = `A dynamic dim of 1 broadcasts only in a model compiled with --${strictSymbolicShapes.name}=false`;
  return { isStrict: options.get(strictSymbolicShapes), advice };
}
