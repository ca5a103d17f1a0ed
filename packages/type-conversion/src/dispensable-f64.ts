// Tells the f64 that a program asks for from that which lowerings bring in for their own accuracy, or which a demotion spared.
// Input conversion knows no target, so it leaves a mark, and a target that has no f64 acts on that later.
import { func } from '@weft/dialect-standard';
import { isPublic, walk, type Operation, type Pass, type Type } from '@weft/ir-core';

export const DISPENSABLE_F64 = 'weft.dispensable_f64';

/** An imported ONNX op need not have typed results. These attributes choose their type, by ONNX's number for it. */
const ONNX_TYPE_ATTRIBUTES = ['to', 'dtype', 'output_datatype'].map((name) => `torch.onnx.${name}`);
const ONNX_DOUBLES: readonly bigint[] = [11n, 15n];

const holdsF64 = ({ text }: Type): boolean => /f64\b/.test(text);

/** The first op, in any dialect, that takes, makes or asks for an f64. */
export function findF64(module: Operation): Operation | undefined {
  let found: Operation | undefined;
  walk(module, (op) => {
    if (found) return;
    const asks = (name: string): boolean => {
      const attribute = op.attributes[name];
      return attribute?.kind === 'integer' && ONNX_DOUBLES.includes(attribute.value);
    };
    const isTyped = op.operands.some(({ type }) => holdsF64(type)) || op.results.some(({ type }) => holdsF64(type));
    if (isTyped || ONNX_TYPE_ATTRIBUTES.some(asks)) found = op;
  });
  return found;
}

/** For a module whose source had no f64, or had it demoted. */
export const markDispensableF64: Pass = {
  name: 'weft-mark-dispensable-f64',
  summary: 'Notes that a target without f64 may compute in f32 what the module still computes in f64.',
  isModuleWide: true,
  run(module) {
    // PyTorch's scalar floats become f64 in signatures, which every target of a module must share.
    const showsF64 = (op: Operation): boolean => {
      const type = func.func.is(op) && isPublic(op) ? op.attributes.function_type : undefined;
      return type?.kind === 'type' && holdsF64(type.value);
    };
    if (module.body.operations.some(showsF64) || !findF64(module)) return;
    module.attributes = { ...module.attributes, [DISPENSABLE_F64]: { kind: 'unit' } };
  },
};
