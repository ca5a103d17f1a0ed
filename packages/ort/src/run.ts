// One run of a compiled model: gets each feed to where the model is, and each result to where it is wanted.
import { messageOf } from '@weft/module-format';
import type { DeviceTensor, Input, Model, Tensor as WeftTensor } from '@weft/runtime';
import type { Tensor } from 'onnxruntime-common';
import type { Fetches } from './arguments.ts';
import type { Build } from './builder.ts';
import { copiedToGpu, gpuDataOf, mayLieOnGpu, readBuffer, validated, writeBuffer } from './gpu-tensors.ts';
import type { GpuData, KeptResults } from './gpu-tensors.ts';
import { byteLengthOf, bytesFromWeft, bytesOf, elementTypeOf, isPacked } from './host-tensors.ts';
import { tensorOf, tensorTypeOf, toWeft } from './host-tensors.ts';

/** An input as it was when `run` was called. */
export type Feed = { readonly name: string; readonly type: Tensor.Type; readonly dims: readonly number[] } & (
  { readonly onHost: WeftTensor } | { readonly onGpu: GpuData }
);

type GpuFeed = Feed & { readonly onGpu: GpuData };

/** With `mustCopy`, the run will start later, by when the caller may have reused its array. */
export function feedOf(name: string, tensor: Tensor, dims: readonly number[], mustCopy: boolean): Feed {
  const { type } = tensor;
  if (tensor.location === 'gpu-buffer') return { name, type, dims, onGpu: gpuDataOf(tensor) };
  const bytes = hostBytesOf(`input '${name}'`, tensor);
  return { name, type, dims, onHost: toWeft(name, type, dims, mustCopy ? bytes.slice() : bytes) };
}

function hostBytesOf(subject: string, tensor: Tensor): Uint8Array {
  // Tensors of onnxruntime before 1.17 have no location.
  const { location = 'cpu' } = tensor;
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
  readonly signal?: AbortSignal;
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
    const fetched = new Map<Feed, Input>();
    const inputOf = (feed: Feed) => fetched.get(feed) ?? atHand(model, feed);
    // While one is fetched, the caller may move another out of the model.
    for (let feed; (feed = request.feeds.find((each): each is GpuFeed => !inputOf(each)));)
      fetched.set(feed, await fetchFeed(build, feed, temporaries));
    const { results, kept } = await model.invoke(request.feeds.map(inputOf) as Input[], {
      keep,
      signal: request.signal,
    });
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

/** A feed that is on the host, or lies in this model's memory with those dims. */
function atHand(model: Model, feed: Feed): Input | undefined {
  if ('onHost' in feed) return feed.onHost;
  const { resident } = feed.onGpu;
  return resident?.model === model && `${resident.tensor.shape}` === `${feed.dims}` ? resident.tensor : undefined;
}

function ownerOf({ gpu }: GpuData, sessionGpu: GPUDevice | undefined): GPUDevice {
  const owner = gpu ?? sessionGpu;
  if (!owner) throw new Error("it is a GPUBuffer, but the session does not use the provider 'webgpu'");
  return owner;
}

/** A feed that lies in a GPUBuffer. It is copied within the GPU if the model runs there too. */
async function fetchFeed(
  { model, gpu, isOnGpu }: Build,
  { name, type, dims, onGpu }: GpuFeed,
  temporaries: Set<DeviceTensor>,
): Promise<Input> {
  try {
    const owner = ownerOf(onGpu, gpu);
    if (!isOnGpu || owner !== gpu || isPacked(type))
      return toWeft(name, type, dims, await readBuffer(owner, onGpu.buffer(), byteLengthOf(type, dims)));
    const copy = await model.upload({ type: elementTypeOf(type), shape: dims, buffer: onGpu.buffer() });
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
    const owner = ownerOf(gpuDataOf(target), gpu);
    if ('data' in result) await writeBuffer(owner, target.gpuBuffer, bytesFromWeft(target.type, result));
    else if (owner === gpu) await validated(gpu, () => result.copyTo(target.gpuBuffer));
    else await writeBuffer(owner, target.gpuBuffer, bytesFromWeft(target.type, await result.read()));
  } catch (cause) {
    throw new Error(`output '${name}': ${messageOf(cause)}`, { cause });
  }
}
