// The names that parameter files give to element types.

import type { ElementType } from '@weft/module-format';

interface TypeNames {
  readonly type: ElementType;
  readonly safetensors?: string;
  /** PyTorch's, which is what the metadata of a .irpa entry uses. */
  readonly torch: string;
}

const names = (type: ElementType, safetensors: string | undefined, torch: string): TypeNames => ({
  type,
  safetensors,
  torch,
});

export const TYPE_NAMES: readonly TypeNames[] = [
  names('i1', 'BOOL', 'bool'),
  ...([8, 16, 32, 64] as const).flatMap((bits) => [
    names(`i${bits}`, `I${bits}`, `int${bits}`),
    names(`ui${bits}`, `U${bits}`, `uint${bits}`),
  ]),
  ...([16, 32, 64] as const).map((bits) => names(`f${bits}`, `F${bits}`, `float${bits}`)),
  names('bf16', 'BF16', 'bfloat16'),
  names('f8E4M3FN', 'F8_E4M3', 'float8_e4m3fn'),
  names('f8E4M3FNUZ', 'F8_E4M3FNUZ', 'float8_e4m3fnuz'),
  names('f8E5M2', 'F8_E5M2', 'float8_e5m2'),
  names('f8E5M2FNUZ', 'F8_E5M2FNUZ', 'float8_e5m2fnuz'),
  names('f8E8M0FNU', 'F8_E8M0', 'float8_e8m0fnu'),
  names('complex<f32>', 'C64', 'complex64'),
  names('complex<f64>', undefined, 'complex128'),
];

export function isShape(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);
}
