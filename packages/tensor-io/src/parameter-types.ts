// The names that parameter files give to element types.

export interface TypeNames {
  readonly type: string;
  readonly bits: number;
  readonly safetensors?: string;
  /** PyTorch's, which is what the metadata of a .irpa entry uses. */
  readonly torch?: string;
}

const names = (type: string, bits: number, safetensors?: string, torch?: string): TypeNames => ({
  type,
  bits,
  safetensors,
  torch,
});

export const TYPE_NAMES: readonly TypeNames[] = [
  names('i1', 8, 'BOOL', 'bool'),
  ...[8, 16, 32, 64].flatMap((bits) => [
    names(`i${bits}`, bits, `I${bits}`, `int${bits}`),
    names(`ui${bits}`, bits, `U${bits}`, `uint${bits}`),
  ]),
  ...[16, 32, 64].map((bits) => names(`f${bits}`, bits, `F${bits}`, `float${bits}`)),
  names('bf16', 16, 'BF16', 'bfloat16'),
  names('f8E4M3FN', 8, 'F8_E4M3', 'float8_e4m3fn'),
  names('f8E4M3FNUZ', 8, 'F8_E4M3FNUZ', 'float8_e4m3fnuz'),
  names('f8E5M2', 8, 'F8_E5M2', 'float8_e5m2'),
  names('f8E5M2FNUZ', 8, 'F8_E5M2FNUZ', 'float8_e5m2fnuz'),
  names('f8E8M0FNU', 8, 'F8_E8M0', 'float8_e8m0fnu'),
  names('complex<f32>', 64, 'C64', 'complex64'),
  names('complex<f64>', 128, undefined, 'complex128'),
];

export function isShape(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);
}
