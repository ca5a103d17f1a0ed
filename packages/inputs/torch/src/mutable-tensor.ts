// Updates in place. A `!torch.tensor` is a variable that holds a tensor's present value.
import type { Operation, Value } from '@weft/ir-core';
import { conform, type Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { functionalTwinOf, nameOf } from './registry.ts';

export class MutableTensor {
  isUpdated = false;
  /** Whether another may be a view of the same memory, which an update would have to change too. */
  isShared = false;

  /** `depth` counts the branches and loops around its definition. */
  constructor(
    public tensor: Tensor,
    private readonly depth: number,
  ) {}

  update(value: Tensor, depth: number): void {
    const { builder, shape, type } = this.tensor;
    if (this.isShared) refuseUpdate(builder, 'a tensor that has views');
    if (depth > this.depth) refuseUpdate(builder, 'a tensor from within a branch or a loop');
    this.tensor = conform(value.convert(type), shape);
    this.isUpdated = true;
  }
}

export function refuseUpdate(builder: TensorBuilder, what: string): never {
  const advice = 'export the model with its mutations functionalised, as `run_decompositions` leaves them';
  return builder.unsupported(`updating ${what} is not supported; ${advice}`);
}

const VIEWS = new Set(
  `_conj _neg_view _reshape_alias _unsafe_view adjoint alias alpha_dropout as_strided atleast_1d atleast_2d atleast_3d
  broadcast_tensors broadcast_to chunk collapse conj contiguous cpu detach diagonal dropout einsum expand expand_as
  feature_alpha_dropout feature_dropout flatten imag linalg_diagonal matrix_H meshgrid mH moveaxis movedim mT narrow numpy_T
  permute positive ravel real reshape reshape_as resolve_conj resolve_neg select slice split split_dim split_with_sizes squeeze
  sum_to_size swapaxes swapdims t tensor_split to transpose type_as unbind unflatten unfold unsafe_chunk unsafe_split
  unsafe_split_with_sizes unsqueeze view view_as view_as_complex view_as_real view_of`.split(/\s+/),
);

/** Whether an op's result may share memory with its first operand. */
export function isView(name: string): boolean {
  return VIEWS.has(name.split('.')[1]);
}

/** Whether an op may pass on the memory of an operand: as a view, in a list, or to another function or region. */
function aliases(op: Operation): boolean {
  const name = nameOf(op);
  return !/^(aten|prims)\./.test(name) || isView(name) || functionalTwinOf(name) !== undefined;
}

function precedes(op: Operation, other: Operation): boolean {
  for (let next = op.next; next; next = next.next) if (next === other) return true;
  return false;
}

/**
 * An export that is not functionalised applies in-place ops to value tensors. Their results stand for the update only if nothing
 * else could see it: `value` must be the function's own, and `user` the last to read its memory.
 */
export function isUnobserved(value: Value, user: Operation): boolean {
  const source = value.definingOp;
  if (!source || source.block !== user.block) return false;
  const isHarmless = (op: Operation): boolean =>
    op === user || op.name === 'torch.bind_symbolic_shape' || (!aliases(op) && precedes(op, user));
  if (!value.uses.every((use) => isHarmless(use.user))) return false;
  return !aliases(source) || (source.operands.length > 0 && isUnobserved(source.operands[0], source));
}
