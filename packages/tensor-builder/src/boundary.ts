// Conversion between tensors and the single IR values that cross a boundary: constants, arguments, results and globals.
// There, integers are signless and a complex number is a trailing axis of 2.
import { arith } from '@weft/dialect-standard';
import { DYNAMIC, elementCount, tensorType } from '@weft/ir-core';
import type { DenseElements, TensorType, Value } from '@weft/ir-core';
import { asElementType, isIntegral, realTypeOf, storedTypeOf, type ElementType } from './element-types.ts';
import { generate } from './ops/elementwise.ts';
import { Scalar } from './scalar/scalar.ts';
import { isSmall, range, shapeText } from './shapes.ts';
import type { TensorBuilder } from './tensor-builder.ts';
import { Tensor } from './tensor.ts';

/** The type of the value that holds a tensor of `type`. */
export function boundaryType({ shape, element }: TensorType): TensorType {
  return tensorType(element.kind === 'complex' ? [...shape, 2] : shape, storedTypeOf(asElementType(element)));
}

export function constantTensor(builder: TensorBuilder, elements: DenseElements): Tensor {
  const { shape } = elements.type;
  const type = asElementType(elements.type.element);
  if (shape.includes(0)) return builder.full(shape, 0, type);
  const element = (position: number): Scalar => {
    if (type.kind !== 'complex') return Scalar.fromAttribute(builder, elements.attributeAt(position), type);
    const [real, imag] = ([0, 1] as const).map((part) => builder.scalar(elements.at(position, part), realTypeOf(type)));
    return Scalar.complex(real, imag);
  };
  if (elements.isSplat || shape.length === 0) return Tensor.filled(shape, Tensor.of(element(0)));
  // Small integer tensors are often shapes, axes or indices.
  if (isSmall(shape) && isIntegral(type)) return Tensor.listed(shape, range(elementCount(elements.type)).map(element));
  const stored = boundaryType(elements.type);
  const value = stored === elements.type ? elements : elements.reinterpret(stored);
  const { host } = builder.scope;
  return builder.within(host, () => wrap(builder, arith.constant.build(host.ir, { value }).result, type));
}

export function wrap(builder: TensorBuilder, value: Value, type: ElementType): Tensor {
  const { shape, element } = value.tensorType;
  if (element !== storedTypeOf(type) || (type.kind === 'complex' && shape.at(-1) !== 2)) {
    builder.invalid(`a value of type ${value.type.text} cannot hold elements of type ${type.text}`);
  }
  const stored = Tensor.stored(builder, value, realTypeOf(type));
  if (type.kind !== 'complex') return stored;
  const part = (which: number): Tensor =>
    generate(builder, stored.shape.slice(0, -1), (at) => stored.at([...at, which]));
  return Tensor.complex(part(0), part(1));
}

export function unwrap(tensor: Tensor, declared?: TensorType): Value {
  const { builder, shape } = tensor;
  if (declared && asElementType(declared.element) !== tensor.type) {
    builder.invalid(`expected a ${declared.text}, but found ${tensor}`);
  }
  const expected = declared?.shape.map((size, axis) => (size === DYNAMIC ? (shape[axis] ?? 0) : size)) ?? shape;
  const checked = builder.requireEqualShapes(shape, expected, (show) => {
    return `expected a ${declared?.text ?? shapeText(expected)}, but the shape is ${show(shape)}`;
  });
  const whole = interleaved(tensor.withShape(checked));
  const type = declared ? boundaryType(declared) : whole.value.tensorType;
  return whole.value.type === type ? whole.value : whole.reshapedValue(whole.shape, type);
}

function interleaved(tensor: Tensor): Tensor {
  if (tensor.type.kind !== 'complex') return tensor;
  return generate(tensor.builder, [...tensor.shape, 2], (position) => {
    const { real, imag } = tensor.at(position.slice(0, -1));
    return position[tensor.rank].eq(0).select(real, imag);
  });
}
