// What NVIDIA's two compilers share: where a toolkit lies, and their options. And nvcc itself.
import { foldersOf, locate, node, runOnFiles } from '@weft/host-tools';

/** The folders that may hold a toolkit's `bin` and `lib`, best first. */
export function toolkitFolders(): string[] {
  const { fs, path } = node();
  const programs = ['nvcc', 'ptxas'].flatMap(locate).flatMap((program) => [program, fs.realpathSync(program)]);
  return [
    ...['CUDA_PATH', 'CUDA_HOME', 'CONDA_PREFIX'].flatMap(foldersOf),
    ...programs.map((program) => path.dirname(path.dirname(program))),
    '/usr/local/cuda',
    '/opt/cuda',
  ];
}

/** Neither compiler has a switch for strict aliasing, and neither was seen to assume it: a test watches for that. */
export function nvidiaFlags(capability: number): string[] {
  const floats = ['--fmad=false', '--ftz=false', '--prec-div=true', '--prec-sqrt=true'];
  return [`--gpu-architecture=compute_${capability}`, '--disable-warnings', ...floats];
}

export function findNvcc(): string[] {
  return ['nvcc', ...toolkitFolders().map((folder) => `${folder}/bin/nvcc`)].flatMap(locate);
}

export function compileWithNvcc(nvcc: string, source: string, capability: number): Promise<Uint8Array> {
  const flags = ['--ptx', ...nvidiaFlags(capability), 'kernels.cu', '-o', 'kernels.ptx'];
  return runOnFiles(nvcc, flags, { 'kernels.cu': source }, 'kernels.ptx');
}
