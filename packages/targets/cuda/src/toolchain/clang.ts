// Compiles with clang, which needs nothing of NVIDIA's.
import { CLANG_FLAGS, CLANG_PRELUDE } from '@weft/emit-cuda';
import { locate, runOnFiles, versionedClangs } from '@weft/host-tools';

const HEADER = `${CLANG_PRELUDE}
#include <__clang_cuda_builtin_vars.h>
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __shfl_xor_sync(lanes, x, mask) ((unsigned)__nvvm_shfl_sync_bfly_i32(lanes, x, mask, 31))
#define exp2f __nvvm_ex2_approx_f
#define rsqrtf __nvvm_rsqrt_approx_f
#define __fdividef __nvvm_div_approx_f
`;

/** The first version of PTX for each capability from this one up. The lower it is, the older a driver may be. */
const PTX_VERSIONS = [
  [121, 88],
  [120, 87],
  [110, 90],
  [103, 88],
  [100, 86],
  [89, 78],
  [88, 90],
  [87, 74],
  [86, 71],
  [80, 70],
];

/** The first with all the instructions that kernels use below sm_80. */
const OLDEST_PTX = 65;

export function findClang(): string[] {
  return ['clang', ...versionedClangs()].flatMap(locate);
}

export function compileWithClang(clang: string, source: string, capability: number): Promise<Uint8Array> {
  const version = PTX_VERSIONS.find(([first]) => capability >= first)?.[1] ?? OLDEST_PTX;
  const flags = [
    ...['-x', 'cuda', '--cuda-device-only', '-S', `--cuda-gpu-arch=sm_${capability}`, `--cuda-feature=+ptx${version}`],
    // An installed toolkit would raise the version of PTX, so clang is pointed at a folder that has none.
    ...['-nocudainc', '-nocudalib', '--cuda-path=.', '-include', 'cuda-names.h'],
    ...[...CLANG_FLAGS, 'kernels.cu', '-o', 'kernels.ptx'],
  ];
  return runOnFiles(clang, flags, { 'cuda-names.h': HEADER, 'kernels.cu': source }, 'kernels.ptx');
}
