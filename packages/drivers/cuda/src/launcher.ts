// Puts a command table's kernels and copies into the stream, one call for each.

import { WeftError } from '@weft/module-format';
import { readCommands, type DispatchCommand } from '@weft/runtime';
import type { Context } from './context.ts';
import type { Kernel } from './kernels.ts';
import { addressOf } from './library.ts';
import type { Memory } from './memory.ts';

export class Launcher {
  /** One launch's arguments, which CUDA copies before it returns. A scalar is the low half of its place. */
  readonly #values: BigUint64Array;
  /** The address of each. */
  readonly #addresses: BigUint64Array;

  constructor(
    private readonly context: Context,
    private readonly kernels: readonly Kernel[],
    private readonly memory: Memory,
  ) {
    const most = kernels.reduce(
      (count, { bindings, scalarCount }) => Math.max(count, bindings.length + scalarCount),
      1,
    );
    const buffer = new ArrayBuffer(most * BigUint64Array.BYTES_PER_ELEMENT);
    const start = addressOf(buffer);
    this.#values = new BigUint64Array(buffer);
    this.#addresses = this.#values.map((_, at) => start + BigInt(at * BigUint64Array.BYTES_PER_ELEMENT));
  }

  enqueue(table: Uint32Array): void {
    const [{ memory }, { cuda, stream }] = [this, this.context];
    for (const command of readCommands(table)) {
      if (command.kind === 'dispatch') this.#launch(command);
      else if (command.size > 0) {
        const { target, source, size } = command;
        cuda.cuMemcpyDtoDAsync_v2(memory.pointerTo(target, size), memory.pointerTo(source, size), size, stream);
      }
    }
  }

  #launch({ kernel: index, items, bindings, scalars }: DispatchCommand): void {
    const [kernel, values, { cuda, stream }] = [this.kernels[index], this.#values, this.context];
    if (scalars.length !== kernel.scalarCount || kernel.bindings.some(({ position }) => position >= bindings.length))
      throw new WeftError(`the module is damaged: a dispatch does not match the kernel ${kernel.entryPoint}`);
    let count = 0;
    for (const { position } of kernel.bindings) values[count++] = this.memory.pointerTo(bindings[position], 0);
    for (const scalar of scalars) values[count++] = BigInt(scalar >>> 0);
    cuda.cuLaunchKernel(kernel.function, items, 1, 1, kernel.threads, 1, 1, 0, stream, this.#addresses, null);
  }
}
