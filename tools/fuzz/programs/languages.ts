// The languages in which programs are written.
import type { Language } from './language.ts';

const LANGUAGES: Record<string, () => Promise<Language>> = {
  stablehlo: async () => (await import('./stablehlo/index.ts')).stablehlo,
  onnx: async () => (await import('./onnx/index.ts')).onnx,
  torch: async () => (await import('./torch/index.ts')).torch,
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES);

export function languageNamed(name: string): Promise<Language> {
  return LANGUAGES[name]();
}
