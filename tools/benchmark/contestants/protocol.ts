// What the benchmark asks of a contestant: one engine with one model, in a process or a page of its own.
import type { ElementType, Tensor } from '@weft/runtime';

/** Each but `iree` is the name of a script in this folder. The native ones, and `iree`, run only in the Node host. */
export type EngineName = 'weft' | 'peer' | 'bare-loop' | 'native-weft' | 'native-peer' | 'iree';

/** An argument, which each contestant fills with the same seeded values. */
export interface InputSpec {
  readonly shape: readonly number[];
  readonly values: 'noise' | 'picture' | 'tokens' | 'ones' | 'zeros' | 'positions' | 'cache';
  /** By default f32, or i64 for values that are whole numbers. */
  readonly type?: ElementType;
}

export interface Job {
  /** The path or URL of the model. */
  readonly location: string;
  readonly threads: number;
  /** The sizes of named dims that will not change. */
  readonly dims?: Readonly<Record<string, number>>;
  /** Asks for the settings that start soonest and in least memory, in place of those that run fastest. */
  readonly lean?: boolean;
  /** For the peer on a GPU: the names of a decoder's results that are its cache, and so stay there. */
  readonly cacheNames?: readonly string[];
  readonly gpuSettings?: GpuSettings;
}

/** The choices that onnxruntime-web's WebGPU provider leaves to its user. Which is faster depends on the model and the GPU. */
export interface GpuSettings {
  readonly graphCapture?: boolean;
  readonly channelsFirst?: boolean;
  /** Its build that waits through JavaScript Promise Integration, in place of Asyncify. */
  readonly jspi?: boolean;
}

/** Calls go on until both have been reached. */
export interface Stint {
  readonly seconds: number;
  readonly calls: number;
}

export interface Methods {
  load(job: Job): Promise<void>;
  /**
   * Makes the first call on these inputs. If there is a cache among them, a prompt first brings it to its shape, and each
   * call decodes one more token. Gives the milliseconds that went into making the inputs, before that call.
   */
  begin(inputs: readonly InputSpec[]): Promise<number>;
  /** The first result of the latest call. */
  result(): Promise<Tensor>;
  /** The median time of a call, in milliseconds. */
  time(stint: Stint): Promise<number>;
}

export interface Request {
  readonly method: keyof Methods;
  readonly argument?: unknown;
}

export function methodsBy(ask: (request: Request) => Promise<unknown>): Methods {
  const remote =
    <Answer>(method: keyof Methods) =>
    (argument?: unknown) =>
      ask({ method, argument }) as Promise<Answer>;
  return { load: remote('load'), begin: remote('begin'), result: remote('result'), time: remote('time') };
}
