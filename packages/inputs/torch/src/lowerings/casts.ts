// Conversions between element types, and between complex numbers and their parts. Devices and layouts change nothing.
import { f32, i32, i64 } from '@weft/ir-core';
import { domainOf, map, Scalar, type ElementType, type Tensor } from '@weft/tensor-builder';
import { asPairs, fromPairs } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

/** A float reaches a narrow integer through a wide one, so that it wraps around as it does on PyTorch's CPUs. */
function cast(x: Tensor, type: ElementType = x.type): Tensor {
  const wraps = x.type.kind !== 'integer' && type.kind === 'integer' && domainOf(type) !== 'boolean' && type.width < 32;
  return wraps ? x.map((value) => value.convert(i32).convert(type)) : x.convert(type);
}

export const casts: readonly Definition[] = [
  aten('prims.convert_element_type(Tensor, ScalarType)', ([x, type]) => cast(x, type)),
  aten('to.dtype(Tensor, ScalarType, _, _, _)', ([x, type]) => cast(x, type)),
  aten('to.dtype_layout(Tensor, ScalarType?, _, _, _, _, _, _)', ([x, type]) => cast(x, type)),
  aten('to.device|to.prim_Device(Tensor, _, ScalarType?, _, _, _)', ([x, , type]) => cast(x, type)),
  aten('to.prim_dtype(Tensor, ScalarType?, _, _)', ([x, type]) => cast(x, type)),
  aten('to.other|type_as(Tensor, Tensor, _, _, _)', ([x, other]) => cast(x, other.type)),
  aten('_to_copy(Tensor, ScalarType?, _, _, _, _, _)', ([x, type]) => cast(x, type)),
  aten('_cast_Float(Tensor, _)', ([x]) => cast(x, f32)),
  aten('_cast_Long(Tensor, _)', ([x]) => cast(x, i64)),
  aten('cuda(Tensor)', ([x]) => x),

  aten('real(Tensor)', ([x]) => x.real),
  aten('imag(Tensor)', ([x]) => x.imag),
  aten('complex(Tensor, Tensor)', (parts) => map(parts, (real, imag) => Scalar.complex(real, imag))),
  aten('polar(Tensor, Tensor)', (parts) =>
    map(parts, (radius, angle) => Scalar.complex(radius.mul(angle.cos()), radius.mul(angle.sin()))),
  ),
  aten('view_as_real(Tensor)', ([x]) => asPairs(x)),
  aten('view_as_complex(Tensor)', ([x]) => fromPairs(x)),
];
