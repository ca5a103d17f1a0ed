// The ops that see a tensor's storage, rather than its value.
import { normaliseAxis } from '@weft/tensor-builder';
import { stridedPlaces } from '@weft/tensor-builder/library';
import { aten, type Context, type Definition, type Layout } from '../lowering.ts';

function layoutIn({ builder, name, layout }: Context): Layout {
  const advice = 'apply it to `clone(memory_format=torch.contiguous_format)` of the tensor';
  return layout?.() ?? builder.unsupported(`${name} depends on its operand's strides, which are not known; ${advice}`);
}

export const strides: readonly Definition[] = [
  aten(
    'stride.int|sym_stride.int(Tensor, int)',
    ([x, dim], context) => layoutIn(context).strides[normaliseAxis(x.builder, dim, x.rank)],
  ),
  aten('storage_offset|sym_storage_offset(Tensor)', (_, context) => layoutIn(context).offset),
  aten('as_strided(Tensor, SymInt[], SymInt[], SymInt?)', ([, shape, steps, start], context) => {
    const { storage, offset } = layoutIn(context);
    return stridedPlaces(storage, shape, steps, start ?? offset).read();
  }),
  aten(
    'as_strided_scatter(Tensor, Tensor, SymInt[], SymInt[], SymInt?)',
    ([x, source, shape, steps, start], context) => {
      const { storage, strides, offset } = layoutIn(context);
      if (!x.shape.includes(0) && strides.some((stride, axis) => stride === 0 && x.shape[axis] !== 1))
        context.builder.unsupported(`${context.name} into an expanded tensor is not supported`);
      const written = stridedPlaces(storage, shape, steps, start ?? offset).write(source.convert(x.type));
      return stridedPlaces(written, x.shape, strides, offset).read();
    },
  ),
];
