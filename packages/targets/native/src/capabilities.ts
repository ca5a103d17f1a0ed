// How the CPU schedules are fitted to each family of processors.

import { registerBits, type Machine } from '@weft/emit-c';
import type { CpuCapabilities } from '@weft/schedule-cpu';

export function cpuCapabilities(machine: Machine): CpuCapabilities {
  const lanes = registerBits(machine) / 32;
  return {
    lanes,
    registers: lanes === 16 || machine.architecture === 'aarch64' ? 32 : 16,
    interleave: lanes === 16 ? 2 : 4,
    panelWidth: lanes > 4 ? 16 : 8,
    usesWinograd: true,
    tiling: { tileRows: 4, blockDepth: 512, blockRows: 128, packedBytes: 256 << 10, blockColumns: 512 },
  };
}
