// What the script asks of a contestant: transformers.js on one engine, in a process or a browser of its own.
import type { Stint } from '../benchmark/contestants/protocol.ts';

export type PipelineName = 'feature-extraction' | 'text-classification' | 'image-classification' | 'text-generation';

/** `tensor-operations` are those that transformers.js runs through small graphs of its own. */
export type TaskName = PipelineName | 'tensor-operations';

export type DataType = 'fp32' | 'q8';

export interface Job {
  readonly task: TaskName;
  readonly model?: string;
  /** The folder or the URL under which the models lie. */
  readonly models: string;
  readonly dataType: DataType;
  readonly threads: number;
  /** Without one, transformers.js chooses. */
  readonly provider?: string;
}

export type Request =
  /** Loads the pipeline, and calls it once. */
  | { readonly method: 'begin'; readonly job: Job }
  | { readonly method: 'answer' }
  | { readonly method: 'time'; readonly stint: Stint };

/** A call's result, as named lists of numbers. */
export type Answer = Readonly<Record<string, readonly number[]>>;

export interface Reply {
  /** That of the latest call. */
  readonly answer?: Answer;
  /** The median time of a call. */
  readonly milliseconds?: number;
  readonly error?: string;
}

export const NEW_TOKENS = 32;
