// The memory that a call is planned to need: the weights and the arena.
import { zeroTensor } from '@weft/module-format';
import { load, type Device } from '@weft/runtime';

/** Plans a call on a device that runs nothing, and notes how much of it is reserved. */
export async function plannedMegabytes(module: string, shapes: readonly (readonly number[])[]): Promise<number> {
  let reserved = 0;
  const device: Device = {
    threads: 1,
    inline: true,
    notes: [],
    firstAddress: 0,
    reserve: (end) => void (reserved = Math.max(reserved, end)),
    write() {},
    replay() {},
    read: (ranges) => ranges.map(({ size }) => new Uint8Array(size)),
    dispose() {},
  };
  const model = await load(module, { drivers: [{ name: 'wasm', createDevice: () => device }] });
  await model.run(...model.signature.inputs.map(({ type }, at) => zeroTensor(type, shapes[at])));
  await model.dispose();
  return reserved / 1e6;
}
