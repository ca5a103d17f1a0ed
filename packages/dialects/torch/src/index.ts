import type { Dialect } from '@weft/ir-core';
import { plainOp } from './syntax.ts';
import * as tmTensor from './tm-tensor.ts';
import * as torchC from './torch-c.ts';
import * as torch from './torch.ts';

export { plainOp, tmTensor, torch, torchC };
export { onnxForm } from './onnx-form.ts';
export { dtypeOf, typeOfDtype } from './scalar-types.ts';
export * from './types.ts';

/** These have a syntax that no op here describes, so they stay unregistered, and are listed as unsupported. */
const TORCHSCRIPT =
  /^torch\.(nn_module|class_type|global_slot|initialize|slot|attr|method|shape|dtype|prim\.([GS]etAttr|CallMethod|DictConstruct))/;

/** What a parser needs to read torch-mlir's output. Most ops are defined as they are met, since they share one syntax. */
export const torchDialects: readonly Dialect[] = [
  {
    name: 'torch',
    ops: Object.values(torch),
    defineOther: (name) => (TORCHSCRIPT.test(name) ? undefined : plainOp(name)),
  },
  { name: 'torch_c', ops: Object.values(torchC) },
  { name: 'tm_tensor', ops: Object.values(tmTensor) },
];
