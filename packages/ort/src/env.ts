// The settings that all sessions share. They are apart from onnxruntime's own, so that both can run in one process.
import { env as common, type Env } from 'onnxruntime-common';
import { VERSION } from './build-identity.baked.ts';
import { webGpuFlags } from './webgpu-device.ts';

export interface WeftFlags {
  /** Whether compiled modules are kept. */
  cache: boolean;
  /** Where Node keeps them. By default, `weft` in the user's cache folder. */
  cacheDir?: string;
  /** The most bytes that they may take. What was used longest ago goes first. */
  cacheSize: number;
  /** Compiler flags, as on the command line. */
  flags: readonly string[];
}

/** onnxruntime's settings, with Weft's own under `weft`. */
export const env: Env & { readonly weft: WeftFlags; readonly versions: { readonly weft: string } } = {
  logLevel: 'warning',
  // Given a `web` version, transformers.js would fetch that onnxruntime's Wasm.
  versions: { common: common.versions.common, weft: VERSION },
  wasm: {},
  webgl: {} as Env.WebGLFlags,
  webgpu: webGpuFlags,
  weft: { cache: true, cacheSize: 2 ** 32, flags: [] },
};
