// Moves the widening or dequantisation of constant weights into the matrix product that reads them, so that what is
// packed is the constants as they are stored.
import { holdsCodes, LoopNest, matchContraction, matchDecodingContraction } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { AffineMap, Builder, byteWidth, type ShapeAnalysis, type Value } from '@weft/ir-core';
import { splatOf } from '../views.ts';
import { NestComposer } from './nest-composer.ts';

/** A conversion, a zero point and a scale, with their broadcasts and a transpose, come to fewer generics than this. */
const MOST_GENERICS = 12;

/** Gives the product that takes the place of `nest`, or else `nest`. */
export function inlineDecoding(nest: LoopNest, isConstant: (value: Value) => boolean, shapes: ShapeAnalysis): LoopNest {
  const product = matchContraction(nest);
  const weights = product && nest.inputs[product.rhs].value;
  if (!weights || weights.tensorType.element.kind !== 'float' || isConstant(weights)) return nest;
  let generics = 0;
  let isNarrow = false;
  const isDecoded = (value: Value): boolean => {
    const producer = producerOf(value);
    if (producer) return ++generics <= MOST_GENERICS && producer.inputs.every((input) => isDecoded(input.value));
    isNarrow ||= holdsCodes(value) || byteWidth(value.tensorType.element) < byteWidth(weights.tensorType.element);
    return isConstant(value) || splatOf(value) !== undefined;
  };
  if (!isDecoded(weights) || !isNarrow) return nest;

  const composer = new NestComposer(Builder.before(nest.op), shapes, nest.iterators, nest.extents(shapes));
  const sum = composer.write(nest.outputs[0]);
  const elementAt = (value: Value, map: AffineMap): Value => {
    const [splat, producer] = [splatOf(value), producerOf(value)];
    if (splat) return arith.constant.build(composer.body, { value: splat }).result;
    if (!producer) return composer.read({ value, map });
    const loops = producer.outputs[0].map.inverse().compose(map);
    const { inputs } = producer;
    return composer.inline(producer, loops, (at) => elementAt(inputs[at].value, inputs[at].map.compose(loops)))[0];
  };
  const operands = nest.inputs.map((input, at) =>
    at === product.rhs ? elementAt(input.value, input.map) : composer.read(input),
  );
  const op = composer.finish(composer.inline(nest, AffineMap.identity(nest.loopCount), (at) => operands[at] ?? sum));
  const inlined = LoopNest.of(op);
  if (inlined && (matchContraction(inlined) ?? matchDecodingContraction(inlined))) {
    nest.op.replaceWith(op.results);
    return inlined;
  }
  op.erase();
  return nest;
}

/** The generic that computes each element of `value` from elements of its inputs. */
function producerOf({ definingOp: op }: Value): LoopNest | undefined {
  const nest = op?.results.length === 1 ? LoopNest.of(op) : undefined;
  return nest?.isParallel && !nest.reads(nest.inputs.length) ? nest : undefined;
}
