// A `!torch.tensor`: a variable that holds a tensor's present value.
import { conform, type Tensor } from '@weft/tensor-builder';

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
    const advice = 'export the model with its mutations functionalised, as `run_decompositions` leaves them';
    if (this.isShared) builder.unsupported(`updating a tensor that has views is not supported; ${advice}`);
    if (depth > this.depth)
      builder.unsupported(`updating a tensor from within a branch or a loop is not supported; ${advice}`);
    this.tensor = conform(value.convert(type), shape);
    this.isUpdated = true;
  }
}

/** The ops whose result may share memory with their first operand. */
export const VIEWS =
  /^aten\.(alias|as_strided|broadcast_to|chunk|contiguous|detach|diagonal|expand|flatten|movedim|narrow|numpy_T|permute|_?reshape|select|slice|split|squeeze|swapaxes|t|to|transpose|unbind|unflatten|unfold|unsqueeze|(_unsafe_)?view)(_as\w*|_alias|_with_sizes)?(\.|$)/;
