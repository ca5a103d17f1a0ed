// Where PyTorch would keep a tensor's elements. A tensor is a value here and the dialect records no strides, so the few ops that
// address memory, such as `as_strided`, find the layout from the ops that made their operand.
import { torch, torchC } from '@weft/dialect-torch';
import { dims, i64, type Dim, type Operation, type Value } from '@weft/ir-core';
import { normaliseAxis, range, Tensor, type Shape } from '@weft/tensor-builder';
import { fromStart } from '@weft/tensor-builder/library';
import { activations as compositeActivations } from './composites/activations.ts';
import { softmaxes } from './composites/softmax.ts';
import type { Converter } from './converter.ts';
import type { Definition, Layout } from './lowering.ts';
import { activations } from './lowerings/activations.ts';
import { arithmetic } from './lowerings/arithmetic.ts';
import { comparisons } from './lowerings/comparisons.ts';
import { functions } from './lowerings/functions.ts';
import { pools } from './lowerings/pools.ts';
import { reductions } from './lowerings/reductions.ts';
import { isView } from './mutable-tensor.ts';
import { nameOf } from './registry.ts';
import { qualified } from './schema.ts';
import { isList, TorchNumber, type TorchValue } from './values.ts';

function namesOf(families: readonly (readonly Definition[])[], others: string): ReadonlySet<string> {
  return new Set([...families.flat().flatMap(({ schema }) => schema.names), ...others.split('|').map(qualified)]);
}

/** The ops whose results are contiguous, whatever their operands are. */
const CONTIGUOUS = namesOf(
  [reductions, softmaxes],
  'mm|bmm|addmm|baddbmm|arange|arange.start|arange.start_step|full|zeros|ones|scalar_tensor|native_layer_norm|layer_norm',
);

/** The ops whose results are dense, with their axes in the order that the operands' have in memory. */
const ORDER_KEEPING = namesOf(
  [activations, arithmetic, comparisons, compositeActivations, functions, pools],
  'cat|clone|_to_copy|prims.convert_element_type|constant_pad_nd|convolution|conv1d|conv2d|conv3d',
);

const [CONTIGUOUS_FORMAT, PRESERVE_FORMAT] = [0, 1];

function contiguousStrides(shape: Shape): Dim[] {
  return shape.map((_, axis) => dims.product(shape.slice(axis + 1).map((size) => dims.max(size, 1))));
}

function plain(x: Tensor): Layout {
  return { storage: x, strides: contiguousStrides(x.shape), offset: 0 };
}

function isContiguous({ builder, shape }: Tensor, { strides }: Layout): boolean {
  return contiguousStrides(shape).every((stride, axis) => shape[axis] === 1 || builder.areEqual(stride, strides[axis]));
}

/** Whether the strides fall from the first axis to the last. */
function isRowMajor(x: Tensor, layout: Layout): boolean {
  const steps = layout.strides.filter((stride, axis) => stride !== 0 && x.shape[axis] !== 1);
  return isContiguous(x, layout) || steps.every((step, at) => at === 0 || x.builder.isAtMost(step, steps[at - 1]));
}

function integersIn(value: TorchValue): Dim[] {
  return isList(value)
    ? value.flatMap(integersIn)
    : value instanceof TorchNumber && value.type === i64
      ? [value.toDim()]
      : [];
}

/** The layout of `result`, a view of `x`. Its op has been converted, so `args`, which follow `x`, are valid. */
function viewed(name: string, x: Tensor, layout: Layout, args: readonly Dim[][], result: Tensor): Layout | undefined {
  const { builder, rank, shape } = x;
  const { strides, offset } = layout;
  const axisOf = (dim: Dim | undefined): number => normaliseAxis(builder, Number(dim ?? 0), Math.max(rank, 1));
  const [first, second, third] = range(3).map((at) => args.at(at)?.at(0));
  const permuted = (order: readonly number[]): Layout => ({ ...layout, strides: order.map((axis) => strides[axis]) });
  const startingAt = (axis: number, position: Dim): Dim => {
    const start = dims.min(dims.max(fromStart(builder, position, shape[axis]), 0), shape[axis]);
    return dims.add(offset, dims.mul(start, strides[axis]));
  };
  switch (name) {
    case 'aten.alias':
    case 'aten.detach':
      return layout;
    case 'aten.as_strided':
      return { ...layout, strides: args[1], offset: third ?? offset };
    case 'aten.t':
    case 'aten.numpy_T':
      return permuted(range(rank).reverse());
    case 'aten.permute':
      return permuted(args[0].map(axisOf));
    case 'aten.mT':
    case 'aten.swapaxes':
    case 'aten.swapdims':
    case 'aten.transpose.int': {
      const [a, b] = [first ?? -2, second ?? -1].map(axisOf);
      return permuted(range(rank).map((axis) => (axis === a ? b : axis === b ? a : axis)));
    }
    case 'aten.broadcast_to':
    case 'aten.expand_as':
    case 'aten.expand': {
      const added = result.rank - rank;
      const isKept = (size: Dim, axis: number): boolean => axis >= 0 && (shape[axis] !== 1 || size === 1);
      return {
        ...layout,
        strides: result.shape.map((size, at) => (isKept(size, at - added) ? strides[at - added] : 0)),
      };
    }
    case 'aten.select.int':
      return {
        ...layout,
        strides: strides.toSpliced(axisOf(first), 1),
        offset: startingAt(axisOf(first), second ?? 0),
      };
    case 'aten.narrow':
    case 'aten.slice.Tensor': {
      const axis = axisOf(first);
      const stride = dims.mul(strides[axis], args.at(3)?.at(0) ?? 1);
      return { ...layout, strides: strides.with(axis, stride), offset: startingAt(axis, second ?? 0) };
    }
    default: {
      const reshapes = /^aten\.(view|_unsafe_view|reshape|(un)?(flatten|squeeze)(\.\w+)?)$/.test(name);
      return reshapes && isContiguous(x, layout) ? { ...layout, strides: contiguousStrides(result.shape) } : undefined;
    }
  }
}

/** Undefined if it is not known. The arguments of an entry point, constants and parameters are taken to be contiguous. */
export function layoutOf(operand: Value, converter: Converter): Layout | undefined {
  const found = new Map<Value, Layout | undefined>();
  const find = (value: Value): Layout | undefined => {
    if (!found.has(value)) found.set(value, derive(value, converter.tensorOf(value)));
    return found.get(value);
  };
  const keepsOrder = (value: Value): boolean => {
    const held = converter.valueOf(value);
    if (isList(held))
      return torch.listConstruct.match(value) !== undefined && value.definingOp?.operands.every(keepsOrder) === true;
    const layout = held instanceof Tensor ? find(value) : undefined;
    return !(held instanceof Tensor) || held.rank < 2 || (layout !== undefined && isRowMajor(held, layout));
  };
  const isFresh = (op: Operation, name: string): boolean => {
    const hasFormat = name === 'aten.clone' || name === 'aten._to_copy';
    const format = hasFormat ? integersIn(converter.valueOf(op.operands[op.operands.length - 1])).at(0) : undefined;
    if (format !== undefined && format !== PRESERVE_FORMAT) return format === CONTIGUOUS_FORMAT;
    return CONTIGUOUS.has(name) || (ORDER_KEEPING.has(name) && op.operands.every(keepsOrder));
  };
  const derive = (value: Value, tensor: Tensor): Layout | undefined => {
    const op = value.definingOp;
    if (!op) {
      const source = converter.callArguments.get(value);
      return source ? find(source) : converter.entryPoint.body.arguments.includes(value) ? plain(tensor) : undefined;
    }
    if (torch.vtensorLiteral.is(op) || torchC.fromBuiltinTensor.is(op)) return plain(tensor);
    if (torch.staticInfoCast.is(op)) return find(op.operands[0]);
    const name = nameOf(op);
    const copiesStorage = torch.copyToVtensor.is(op) || /^aten\.(as_strided|slice|select)_scatter$/.test(name);
    if (!isView(name) && !copiesStorage) return isFresh(op, name) ? plain(tensor) : undefined;
    const [self, ...others] = op.operands;
    const [x, layout] = [converter.valueOf(self), converter.valueOf(self) instanceof Tensor ? find(self) : undefined];
    if (!layout || !(x instanceof Tensor)) return undefined;
    if (copiesStorage) return layout.storage === x && isContiguous(x, layout) ? plain(tensor) : undefined;
    const args = others.map((each) => converter.valueOf(each));
    if (name !== 'aten.contiguous') return viewed(name, x, layout, args.map(integersIn), tensor);
    if ((integersIn(args).at(0) ?? CONTIGUOUS_FORMAT) !== CONTIGUOUS_FORMAT) return undefined;
    return isContiguous(x, layout) ? layout : plain(tensor);
  };
  return find(operand);
}
