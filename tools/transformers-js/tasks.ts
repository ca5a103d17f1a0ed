// The tasks, their models, and when two answers agree.
import { QUANTISED_ERROR } from '../benchmark/relative-error.ts';
import type { Answer, DataType, TaskName } from './protocol.ts';

export interface Task {
  readonly name: TaskName;
  /** Its name on the hub. */
  readonly model?: string;
  /** Optimum's name for the task, if the hub has only PyTorch's weights. */
  readonly exportedFor?: string;
}

export const TASKS: readonly Task[] = [
  { name: 'feature-extraction', model: 'Xenova/all-MiniLM-L6-v2' },
  {
    name: 'text-classification',
    model: 'distilbert/distilbert-base-uncased-finetuned-sst-2-english',
    exportedFor: 'text-classification',
  },
  { name: 'image-classification', model: 'microsoft/resnet-50', exportedFor: 'image-classification' },
  { name: 'text-generation', model: 'HuggingFaceTB/SmolLM2-135M-Instruct', exportedFor: 'text-generation-with-past' },
  { name: 'tensor-operations' },
];

/** The most that the length of the difference of two answers may be, as a share of the length of onnxruntime's. */
export function toleranceOf({ name }: Task, dataType: DataType): number {
  if (name === 'text-generation') return 0;
  return dataType === 'q8' && name !== 'tensor-operations' ? QUANTISED_ERROR : 1e-4;
}

/** The greatest relative error of any list. It is infinite if a list is missing, all zeros, of another length, or not finite. */
export function differenceOf(actual: Answer, expected: Answer): number {
  const lengthOf = (values: readonly number[]): number => Math.sqrt(values.reduce((sum, each) => sum + each * each, 0));
  const errors = Object.keys({ ...actual, ...expected }).map((name) => {
    const [got = [], wanted = []] = [actual[name], expected[name]];
    // JSON, in which a page answers, has null for what is not finite.
    const isSound = wanted.some(Boolean) && got.length === wanted.length && [...got, ...wanted].every(Number.isFinite);
    return isSound ? lengthOf(got.map((value, at) => value - wanted[at])) / lengthOf(wanted) : Infinity;
  });
  return errors.length > 0 ? Math.max(...errors) : Infinity;
}
