// Loads a module and calls its functions. A program may loop for ever or ask for any memory, so its device is rationed.
import { createContext, Script } from 'node:vm';
import { elementCount, tensorBytes, WeftError, zeroTensor, type Tensor, type TensorSpec } from '@weft/module-format';
import { load, type Device, type Driver, type ParameterProvider } from '@weft/runtime';

const RATION = { bytes: 32 << 20, milliseconds: 100, reads: 100, elements: 10_000 } as const;

/** Above this, refusing is the driver's own job. */
const ADDRESSABLE = 2 ** 32;

const [script, context] = [new Script('work()'), createContext()];

/** Only V8 can stop a loop in Wasm. */
function withinTime(work: () => void): void {
  context.work = work;
  try {
    script.runInContext(context, { timeout: RATION.milliseconds });
  } catch (error) {
    const isLate = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw isLate ? new WeftError('the program takes too long') : error;
  }
}

function rationed(device: Device): Device {
  const { threads, inline, notes, firstAddress, limits } = device;
  let [reads, start] = [0, performance.now()];
  return {
    ...{ threads, inline, notes, firstAddress, limits },
    reserve(end) {
      if (end > RATION.bytes && end <= ADDRESSABLE) throw new WeftError('the program asks for too much memory');
      device.reserve(end);
    },
    write: (address, bytes) => device.write(address, bytes),
    replay: (table, effort) => withinTime(() => device.replay(table, effort)),
    read(ranges) {
      start = reads++ === 0 ? performance.now() : start;
      const isOver = reads > RATION.reads || performance.now() - start > RATION.milliseconds;
      return isOver ? Promise.reject(new WeftError('the program takes too long')) : device.read(ranges);
    },
    dispose: () => device.dispose(),
  };
}

const sixteenBytes = { size: 16, read: (_: number, length: number) => new Uint8Array(length) };
const PARAMETERS: ParameterProvider = { entries: new Map(['weight', 'bias'].map((key) => [key, sixteenBytes])) };

function argumentFor({ type, shape }: TensorSpec): Tensor {
  const sizes = shape.map((size) => size ?? 3);
  if (!(elementCount(sizes) <= RATION.elements)) throw new WeftError('the program takes too large an argument');
  const tensor = zeroTensor(type, sizes);
  // A count of one, or a float that is above a half.
  tensorBytes(tensor).set(
    type === 'f32' ? [0, 0, 0x80, 0x3f].slice(0, tensor.data.byteLength) : [1].slice(0, tensor.data.length),
  );
  return tensor;
}

export async function loadAndCall(module: Uint8Array, driver: Driver): Promise<void> {
  const createDevice: Driver['createDevice'] = async (...request) => rationed(await driver.createDevice(...request));
  const drivers = [{ ...driver, createDevice }];
  const options = { device: driver.name, drivers, threads: 1, inline: true, parameters: [PARAMETERS], onTrace() {} };
  const model = await load(module, options);
  try {
    for (const [name, { inputs }] of Object.entries(model.functions))
      await model.call(name, ...inputs.map(argumentFor));
  } finally {
    await model.dispose();
  }
}
