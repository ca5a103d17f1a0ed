// Has each GPU's own tools judge the code that a case compiles to. Nothing is run.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { inParallel, locate, makeWorkFolder, removeFolder, run, ToolFailure } from '@weft/host-tools';
import { decodeGpuCode, readModule, WeftError } from '@weft/module-format';

export interface Check {
  readonly label: string;
  readonly target: string;
  readonly flags: readonly string[];
  /** Programs that must be on the path, beyond those that the target finds for itself. */
  readonly needs: readonly string[];
  /** Throws if one image is at fault. Otherwise it gives the entry points that keep values in local memory. */
  judge(image: Uint8Array): Promise<string[]>;
}

async function runOn(image: Uint8Array, program: string, ...flags: string[]): Promise<string> {
  const folder = makeWorkFolder();
  try {
    writeFileSync(join(folder, 'image'), image);
    return await run(locate(program)[0], [...flags, 'image'], { folder });
  } finally {
    removeFolder(folder);
  }
}

const textOf = (image: Uint8Array): string => Buffer.from(image).toString('latin1');

/** From what `ptxas --verbose` prints. A spill takes a stack frame, and so does an array that stayed in memory. */
function ptxSpills(report: string): string[] {
  const frames = [...report.matchAll(/Function properties for (\w+)\s+(\d+) bytes stack frame/g)];
  if (frames.length === 0) throw new ToolFailure('ptxas described no function');
  return frames.filter(([, , bytes]) => bytes !== '0').map(([, name]) => name);
}

/** From a code object's metadata, which is MessagePack with its keys in order. Zero is one byte, and a name follows its length. */
function codeObjectSpills(image: Uint8Array): string[] {
  const text = textOf(image);
  const kernels = [
    ...text.matchAll(/\.private_segment_fixed_size(.).*?\.symbol(?:[\xa0-\xbf]|\xd9.|\xda..)(\w+)\.kd/gs),
  ];
  if (!text.startsWith('\x7fELF') || kernels.length === 0) throw new ToolFailure('it is no code object with kernels');
  return kernels.filter(([, size]) => size !== '\0').map(([, , name]) => name);
}

export const CHECKS: readonly Check[] = [
  {
    label: 'vulkan-spirv',
    target: 'vulkan-spirv',
    flags: [],
    needs: ['spirv-val'],
    judge: (image) => runOn(image, 'spirv-val', '--target-env', 'vulkan1.1').then(() => []),
  },
  ...['sm_80', 'sm_90'].map((gpu) => ({
    label: `cuda ${gpu}`,
    target: 'cuda',
    flags: [`--iree-cuda-target=${gpu}`],
    needs: ['ptxas'],
    judge: (image: Uint8Array) =>
      runOn(image, 'ptxas', `--gpu-name=${gpu}`, '--verbose', '-o', 'cubin').then(ptxSpills),
  })),
  ...['gfx942', 'gfx1100'].map((chip) => ({
    label: `rocm ${chip}`,
    target: 'rocm',
    flags: [`--iree-rocm-target=${chip}`],
    needs: [],
    judge: async (image: Uint8Array) => codeObjectSpills(image),
  })),
  // The target refuses Metal whose entry point or buffers are not as it records them.
  { label: 'metal-spirv', target: 'metal-spirv', flags: [], needs: [], judge: async () => [] },
];

export interface Counts {
  kernels: number;
  images: number;
  gemms: number;
  /** Kernels that use local memory. None is a GEMM. */
  spilling: number;
}

/** Throws if the model doesn't compile, if a tool refuses an image, or if a GEMM spills. */
export async function checkModel(model: string, check: Check, flags: readonly string[]): Promise<Counts> {
  const session = createSession([`--iree-hal-target-backends=${check.target}`, ...check.flags, ...flags]);
  const gemmFiles = new Set<string>();
  const onExecutable = (file: string, text: string): void => void (text.startsWith('// gemm\n') && gemmFiles.add(file));
  const module = await readModule(await session.compile(model, { onExecutable }));
  const [target] = module.targets;
  const { kernels, images } = decodeGpuCode(await module.read(target.code[0].bytes), target.kernels.length);
  const gemms = kernels.filter((_, at) => gemmFiles.has(`${target.kernels[at].name}.kernel`));

  const spilling = (await inParallel(images, ({ length }) => length, check.judge)).flat();
  const faulty = gemms.flat().filter(({ entryPoint }) => spilling.includes(entryPoint));
  if (faulty.length > 0) throw new WeftError(`a GEMM spills: ${faulty.map(({ entryPoint }) => entryPoint).join(', ')}`);
  return { kernels: kernels.length, images: images.length, gemms: gemms.length, spilling: spilling.length };
}
