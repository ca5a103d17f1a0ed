// Chooses NVRTC, nvcc or clang, and has it turn translation units into PTX.
import { inParallel, locate, node, refuseAs, ToolChooser } from '@weft/host-tools';
import type { Options } from '@weft/ir-core';
import { compileWithClang, findClang } from './clang.ts';
import { architectureOf, cudaCompiler } from './flags.ts';
import { compileWithNvrtc, findNvrtc } from './nvrtc.ts';
import { compileWithNvcc, findNvcc } from './toolkit.ts';

interface Kind {
  find(): string[];
  compile(path: string, source: string, capability: number): Promise<Uint8Array>;
}

/** In order of preference. */
const KINDS = new Map<string, Kind>([
  ['nvrtc', { find: findNvrtc, compile: compileWithNvrtc }],
  ['nvcc', { find: findNvcc, compile: compileWithNvcc }],
  ['clang', { find: findClang, compile: compileWithClang }],
]);

const FLAG = `--${cudaCompiler.name}`;

const INSTALL =
  'install NVRTC (`pip install nvidia-cuda-nvrtc` in an active virtual environment, or `conda install -c conda-forge cuda-nvrtc`), ' +
  `the CUDA toolkit, or clang; or name one with ${FLAG}`;

/** A compiler may be too old or too new for the GPU, and nvcc may lack its headers or a host compiler. */
const TRIAL = 'extern "C" __global__ void trial(unsigned* x) { *x = __shfl_xor_sync(~0u, threadIdx.x, 1); }\n';

export interface CudaCompiler {
  readonly path: string;
  compile(source: string): Promise<Uint8Array>;
}

const chooser = new ToolChooser<CudaCompiler>();

/** A file's name tells its kind. Any other is taken for a clang. */
function compileOf(path: string): Kind['compile'] {
  const name = node().path.basename(path);
  return [...KINDS].find(([kind]) => name.includes(kind))?.[1].compile ?? compileWithClang;
}

export function findCompiler(options: Options): Promise<CudaCompiler> {
  const [capability, named] = [architectureOf(options), options.get(cudaCompiler)];
  node('cuda needs NVRTC, nvcc or clang');
  const paths = named ? (KINDS.get(named)?.find() ?? locate(named)) : [...KINDS.values()].flatMap(({ find }) => find());
  const fault = named
    ? `the CUDA compiler ${named} ${paths.length > 0 ? `can't build for sm_${capability}` : 'was not found'}`
    : `cuda needs NVRTC, nvcc or clang, and found none that builds for sm_${capability}`;
  const attempt = async (path: string): Promise<CudaCompiler> => {
    const compile = (source: string) => compileOf(path)(path, source, capability);
    await compile(TRIAL);
    return { path, compile };
  };
  return chooser.choose({ paths, purpose: `sm_${capability}`, attempt, fault, advice: [INSTALL] });
}

/** The PTX of each unit, as UTF-8 with no terminator. */
export function buildPtx(units: readonly string[], { path, compile }: CudaCompiler): Promise<Uint8Array[]> {
  const advice = `${FLAG} chooses another compiler`;
  return inParallel(units, ({ length }) => length, compile).catch(
    refuseAs(`${path} failed to compile the CUDA kernels`, advice),
  );
}
