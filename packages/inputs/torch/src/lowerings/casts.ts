// Conversions between element types, and between complex numbers and their parts. Devices and layouts change nothing.
import { dims, f32, i1, i32, i64, integerType } from '@weft/ir-core';
import { bitcast, domainOf, map, realTypeOf, Scalar, type ElementType, type Tensor } from '@weft/tensor-builder';
import { asPairs, fromPairs } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

const BYTE = integerType(8);

/** A float reaches a narrow integer through a wide one, so that it wraps around as it does on PyTorch's CPUs. */
function cast(x: Tensor, type: ElementType = x.type): Tensor {
  const wraps = x.type.kind !== 'integer' && type.kind === 'integer' && domainOf(type) !== 'boolean' && type.width < 32;
  return wraps ? x.map((value) => value.convert(i32).convert(type)) : x.convert(type);
}

/** The same bytes as elements of another type. The last size makes up for a difference in width. */
function reinterpret(x: Tensor, type: ElementType): Tensor {
  const { builder, shape } = x;
  if (type === x.type) return x;
  if (type === i1) return reinterpret(x, BYTE).convert(i1);
  if (x.type === i1) return reinterpret(x.convert(BYTE), type);
  const [from, to] = [x.type, type].map((each) => realTypeOf(each).width * (each.kind === 'complex' ? 2 : 1));
  if (from === to) return bitcast(x, type);
  const last = shape.at(-1) ?? builder.invalid(`${x} has no axis along which to view it as ${type.text}`);
  const resized = shape.with(-1, dims.floorDiv(dims.mul(last, from), to));
  return from > to ? bitcast(x, type).reshape(resized) : bitcast(x.reshape([...resized, to / from]), type);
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
  aten('view.dtype(Tensor, ScalarType)', ([x, type]) => reinterpret(x, type)),

  aten('real(Tensor)', ([x]) => x.real),
  aten('imag(Tensor)', ([x]) => x.imag),
  aten('complex(Tensor, Tensor)', (parts) => map(parts, (real, imag) => Scalar.complex(real, imag))),
  aten('polar(Tensor, Tensor)', (parts) =>
    map(parts, (radius, angle) => Scalar.complex(radius.mul(angle.cos()), radius.mul(angle.sin()))),
  ),
  aten('view_as_real(Tensor)', ([x]) => asPairs(x)),
  aten('view_as_complex(Tensor)', ([x]) => fromPairs(x)),
];
