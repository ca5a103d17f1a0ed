// The writer of a whole CPU kernel, which is given a range of work items.
import type { KernelBuilder, KernelParameters, Value } from '@weft/kernel-ir';
import { KernelWriter, type Dispatch } from '@weft/schedule-core';

export class ItemWriter extends KernelWriter {
  readonly begin: Value;
  readonly end: Value;
  readonly previous: Value;

  constructor(dispatch: Dispatch, b: KernelBuilder, parameters: KernelParameters) {
    super(dispatch, b, parameters);
    this.begin = parameters.begin;
    this.end = parameters.end;
    this.previous = parameters.previous;
  }
}
