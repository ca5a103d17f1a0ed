// Chooses a clang, and has it and lld turn translation units into code objects.
import { CLANG_FLAGS } from '@weft/emit-cuda';
import { foldersOf, inParallel, locate, node, refuseAs, runOnFiles } from '@weft/host-tools';
import { ToolChooser, ToolFailure, versionedClangs } from '@weft/host-tools';
import type { Options } from '@weft/ir-core';
import { rocmCompiler, type Chip } from './flags.ts';
import { preludeFor } from './prelude.ts';

const FLAG = `--${rocmCompiler.name}`;

const INSTALL = `install clang 18 or newer with its lld (\`apt install clang-19 lld-19\`), or ROCm; or name a clang with ${FLAG}`;

const chooser = new ToolChooser<string>();

export function flagsFor({ name, waveSize }: Chip): string[] {
  return [
    ...['-x', 'hip', '--offload-device-only', `--offload-arch=${name}`, '--no-gpu-bundle-output'],
    ...['-nogpuinc', '-nogpulib', waveSize === 64 ? '-mwavefrontsize64' : '-mno-wavefrontsize64'],
    // Older runtimes load this version, and the default moves with clang's.
    '-mcode-object-version=5',
    // Kernels come unrolled as far as the registers allow. Any further, attention needs 356 and not 132, and spills on gfx1100.
    '-fno-unroll-loops',
    // Otherwise the object holds a digest of the command line.
    '-fuse-cuid=none',
    ...['-fno-gpu-flush-denormals-to-zero', '-fhip-fp32-correctly-rounded-divide-sqrt', ...CLANG_FLAGS],
  ];
}

function compile(clang: string, source: string, chip: Chip): Promise<Uint8Array> {
  const flags = [...flagsFor(chip), 'kernels.hip', '-o', 'kernels.hsaco'];
  return runOnFiles(clang, flags, { 'kernels.hip': source }, 'kernels.hsaco');
}

/** A clang may not know the chip, or be installed without lld. And it may ignore a wave size that the chip lacks. */
async function tried(clang: string, chip: Chip): Promise<string> {
  const kernel = 'extern "C" __global__ void trial(unsigned* x) { *x = __shfl_xor_sync(~0u, threadIdx.x, 1); }';
  const object = await compile(clang, `${preludeFor(chip)}\n${kernel}\n`, chip);
  // In the kernel's metadata, which is MessagePack, a small number is one byte after its key.
  if (Buffer.from(object).includes(`.wavefront_size${String.fromCharCode(chip.waveSize)}`)) return clang;
  throw new ToolFailure(`it made no code object with waves of ${chip.waveSize}`);
}

/** ROCm's own clang knows the chips that it was installed for. */
function usualNames(): string[] {
  const installed = [...foldersOf('ROCM_PATH'), '/opt/rocm'].map((folder) => `${folder}/llvm/bin/clang`);
  return [...installed, ...foldersOf('HIP_PATH').map((folder) => `${folder}/bin/clang`), 'clang', ...versionedClangs()];
}

export function findCompiler(options: Options, chip: Chip): Promise<string> {
  const named = options.get(rocmCompiler);
  node('rocm needs clang');
  const paths = (named ? [named] : usualNames()).flatMap(locate);
  const fault = named
    ? `the HIP compiler ${named} ${paths.length > 0 ? `can't build for ${chip.name}` : 'was not found'}`
    : `rocm needs clang and lld, and found none that builds for ${chip.name}`;
  const attempt = (clang: string) => tried(clang, chip);
  return chooser.choose({ paths, purpose: JSON.stringify(chip), attempt, fault, advice: [INSTALL] });
}

/** An ELF code object for each unit. */
export function buildCodeObjects(units: readonly string[], clang: string, chip: Chip): Promise<Uint8Array[]> {
  return inParallel(
    units,
    ({ length }) => length,
    (unit) => compile(clang, unit, chip),
  ).catch(refuseAs(`${clang} failed to compile the HIP kernels`, `${FLAG} chooses another compiler`));
}
