// One run of a compiled model: gets each feed to where the model is, and each result to where it is wanted.
import { messageOf } from '@weft/module-format';
import type { DeviceTensor, Input, Tensor as WeftTensor } from '@weft/runtime';
import type { Tensor } from 'onnxruntime-common';
import type { Fetches } from './arguments.ts';
import type { Build } from './builder.ts';
import { copiedToGpu, deviceOf, mayLieOnGpu, readBuffer, residentIn, validated, writeBuffer } from './gpu-tensors.ts';
import type { KeptResults } from './gpu-tensors.ts';
import { byteLengthOf, bytesFromWeft, bytesOf, elementTypeOf, isPacked } from './host-tensors.ts';
import { tensorOf, tensorTypeOf, toWeft } from './host-tensors.ts';

/** An input as it was when `run` was called. */
export type Feed = { readonly name: string; readonly dims: readonly number[] } & (
  { readonly onHost: WeftTensor } | { readonly onGpu: Tensor }
);

/** With `mustCopy`, the run will start later, by when the caller may have reused its array. */
export function feedOf(name: string, tensor: Tensor, mustCopy: boolean): Feed {
  const dims = [...tensor.dims];
  if (tensor.location === 'gpu-buffer') return { name, dims, onGpu: tensor };
  const bytes = hostBytesOf(`input '${name}'`, tensor);
  return { name, dims, onHost: toWeft(name, tensor.type, dims, mustCopy ? bytes.slice() : bytes) };
}

function hostBytesOf(subject: string, tensor: Tensor): Uint8Array {
  const { location } = tensor;
  if (location === 'cpu' || location === 'cpu-pinned') return bytesOf(tensor.data);
  throw new Error(location === 'none' ? `${subject} is disposed` : `${subject} is a ${location}, which Weft can't use`);
}

export interface Request {
  readonly feeds: readonly Feed[];
  readonly fetches: Fetches;
  readonly outputNames: readonly string[];
  /** The outputs that are preferred on the GPU. */
  readonly gpuOutputs: ReadonlySet<string>;
  readonly keptResults: KeptResults;
}

/** If all feeds are on the host, the model has read them by the time this returns its promise. */
export async function run(build: Build, request: Request): Promise<Record<string, Tensor>> {
  const { model, gpu, isOnGpu } = build;
  const wanted = [...request.fetches].map(([name, target]) => {
    const position = request.outputNames.indexOf(name);
    const type = tensorTypeOf(model.signature.outputs[position].type) as Tensor.Type;
    const isForGpu = target ? target.location === 'gpu-buffer' : request.gpuOutputs.has(name) && mayLieOnGpu(type);
    return { name, target, position, type, isForGpu, isKept: isForGpu && isOnGpu && !isPacked(type) };
  });
  const keep = wanted.filter(({ isKept }) => isKept).map(({ position }) => position);

  const temporaries = new Set<DeviceTensor>();
  try {
    const inputs: Input[] = [];
    for (const feed of request.feeds) {
      if ('onHost' in feed) inputs.push(feed.onHost);
      else inputs.push(residentIn(model, feed.onGpu) ?? (await fetchFeed(build, feed, temporaries)));
    }
    const { results, kept } = await model.invoke(inputs, { keep });
    for (const tensor of kept) temporaries.add(tensor);
    const resultAt = (position: number): WeftTensor | DeviceTensor =>
      kept[keep.indexOf(position)] ?? results[position - keep.filter((each) => each < position).length];

    // None of the caller's tensors is written unless all fit.
    for (const { name, target, type, position } of wanted)
      if (target) checkTarget(name, target, type, resultAt(position));
    const outputs: [string, Tensor][] = [];
    for (const { name, target, type, position, isForGpu } of wanted) {
      const result = resultAt(position);
      if (target) {
        await fill(name, target, result, gpu);
        outputs.push([name, target]);
      } else if ('data' in result) {
        const parts = [type, result.shape, bytesFromWeft(type, result)] as const;
        outputs.push([name, isForGpu && gpu ? copiedToGpu(gpu, ...parts) : tensorOf(...parts)]);
      } else {
        temporaries.delete(result);
        outputs.push([name, request.keptResults.add(gpu as GPUDevice, model, result, type)]);
      }
    }
    return Object.fromEntries(outputs);
  } finally {
    for (const tensor of temporaries) tensor.dispose();
  }
}

/** A feed that lies in a GPUBuffer. It is copied within the GPU if the model runs there too. */
async function fetchFeed(
  { model, gpu, isOnGpu }: Build,
  { name, dims, onGpu: tensor }: Feed & { onGpu: Tensor },
  temporaries: Set<DeviceTensor>,
): Promise<Input> {
  const [{ type }, owner] = [tensor, deviceOf(tensor) ?? gpu];
  try {
    if (!owner) throw new Error("it is a GPUBuffer, but the session does not use the provider 'webgpu'");
    if (!isOnGpu || owner !== gpu || isPacked(type))
      return toWeft(name, type, dims, await readBuffer(owner, tensor.gpuBuffer, byteLengthOf(type, dims)));
    const copy = await model.upload({ type: elementTypeOf(type), shape: dims, buffer: tensor.gpuBuffer });
    temporaries.add(copy);
    return copy;
  } catch (cause) {
    throw new Error(`input '${name}': ${messageOf(cause)}`, { cause });
  }
}

function checkTarget(name: string, target: Tensor, type: Tensor.Type, { shape }: { shape: readonly number[] }): void {
  const [given, needed] = [`${target.type} [${target.dims.join(', ')}]`, `${type} [${shape.join(', ')}]`];
  if (given !== needed) throw new Error(`output '${name}' is ${needed}, but the tensor given for it is ${given}`);
  if (target.location !== 'gpu-buffer' && hostBytesOf(`output '${name}'`, target).length !== byteLengthOf(type, shape))
    throw new Error(`the data of the tensor given for output '${name}' does not fit its dims`);
}

async function fill(name: string, target: Tensor, result: WeftTensor | DeviceTensor, gpu?: GPUDevice): Promise<void> {
  if ('data' in result && target.location !== 'gpu-buffer')
    return bytesOf(target.data).set(bytesFromWeft(target.type, result));
  try {
    const owner = deviceOf(target) ?? gpu;
    if (!owner) throw new Error("it is a GPUBuffer, but the session does not use the provider 'webgpu'");
    if ('data' in result) await writeBuffer(owner, target.gpuBuffer, bytesFromWeft(target.type, result));
    else if (owner === gpu) await validated(gpu, () => result.copyTo(target.gpuBuffer));
    else await writeBuffer(owner, target.gpuBuffer, bytesFromWeft(target.type, await result.read()));
  } catch (cause) {
    throw new Error(`output '${name}': ${messageOf(cause)}`, { cause });
  }
}
