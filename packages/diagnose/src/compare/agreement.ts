// When a target's tensor is near enough to the interpreter's.
import { elementOf, walk, type Operation } from '@weft/ir-core';
import { elementDecoder, type Tensor } from '@weft/module-format';
import { compareTensors, type FloatType, type Tolerance } from '@weft/tensor-io';

const USUAL: Readonly<Record<FloatType, number>> = { f16: 2e-3, bf16: 2e-2, f32: 1e-4, f64: 1e-6 };

/** A tensor from the interpreter, and how near to it the target's must be. */
export interface Reference {
  readonly tensor: Tensor;
  readonly tolerance: Tolerance;
}

/**
 * Floats agree within t × (|expected| + s), where s is the lower quartile of the expected magnitudes, or `leastScale` if
 * that is more. A sum that cancels is only as accurate as its terms, whose size the neighbouring elements show.
 */
export function referenceTo(tensor: Tensor, given: number | undefined, leastScale = 1): Reference {
  const scale = Math.max(leastScale, lowerQuartileOf(tensor));
  const bounds = (type: FloatType) => ({ absolute: (given ?? USUAL[type]) * scale, relative: given ?? USUAL[type] });
  return { tensor, tolerance: { f16: bounds('f16'), bf16: bounds('bf16'), f32: bounds('f32'), f64: bounds('f64') } };
}

/** The usual t of the narrowest float that `module` computes in, if that is narrower than f32. */
export function narrowToleranceOf(module: Operation): number | undefined {
  const types = new Set<string>();
  walk(module, ({ results }) => results.forEach(({ type }) => types.add(elementOf(type).text)));
  const narrowest = (['bf16', 'f16'] as const).find((type) => types.has(type));
  return narrowest && USUAL[narrowest];
}

/** One line for each result that differs. */
export function differences(actual: readonly Tensor[], references: readonly Reference[]): string[] {
  return references.flatMap(({ tensor, tolerance }, index) => {
    const difference = compareTensors(actual[index], tensor, tolerance);
    return difference ? [`result[${index}]: ${difference}`] : [];
  });
}

const SAMPLES = 1024;

/** A low quantile, since masks may fill half a tensor with huge values. */
function lowerQuartileOf({ type, data }: Tensor): number {
  const [decode, step] = [elementDecoder(type), Math.max(1, data.length / SAMPLES)];
  const magnitudes = Float64Array.from({ length: Math.min(data.length, SAMPLES) }, (_, at) =>
    Math.abs(Number(decode(data[Math.floor(at * step)]))),
  )
    .filter((value) => value > 0 && value < Infinity)
    .sort();
  return magnitudes.at(magnitudes.length >> 2) ?? 0;
}
