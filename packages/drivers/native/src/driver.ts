// The driver for the llvm-cpu target.

import { WeftError } from '@weft/module-format';
import { chooseThreads, Rank, type Driver } from '@weft/runtime';
import { NativeDevice } from './device.ts';
import { openLibrary } from './library.ts';
import { describeErrno, koffi, node } from './node.ts';
import { TINY_WORK, Turns } from './turns.ts';

/** Loading a module with this driver runs its machine code, with all the rights of the process. */
export const nativeDriver: Driver = {
  name: 'native',
  target: 'llvm-cpu',
  rank: Rank.native,
  listDevices() {
    const { os } = node();
    koffi();
    return [{ description: os.cpus().at(0)?.model.trim() || os.machine() }];
  },
  createDevice({ code, workload }, options) {
    const { threads, notes } = chooseThreads(workload, options, node().os.availableParallelism());
    const library = openLibrary(code);
    const errno = library.open(threads);
    if (errno !== 0) {
      library.close();
      throw new WeftError(`cannot get the memory and threads for a model (${describeErrno(errno)})`);
    }
    const inline = options.inline ?? workload.work <= TINY_WORK;
    return new NativeDevice(library, new Turns(options.inline), { threads, inline, notes });
  },
};
