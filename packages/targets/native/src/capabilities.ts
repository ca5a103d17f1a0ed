// How the CPU schedules are fitted to each family of processors.

import { byteReadingOf, registerBits, type Machine } from '@weft/emit-c';
import type { CpuCapabilities } from '@weft/schedule-cpu';

/** Each tile of sums leaves registers for one step of its panels, a splat and, without fused multiply-add, a product. */
const FAMILIES = {
  avx512: { lanes: 16, registers: 32, interleave: 2, panelWidth: 16, tileRows: 6, tilePanels: 4, blockDepth: 512 },
  avx2: { lanes: 8, registers: 16, interleave: 2, panelWidth: 16, tileRows: 6, tilePanels: 1, blockDepth: 256 },
  sse: { lanes: 4, registers: 16, interleave: 4, panelWidth: 8, tileRows: 5, tilePanels: 1, blockDepth: 512 },
  neon: { lanes: 4, registers: 32, interleave: 4, panelWidth: 8, tileRows: 6, tilePanels: 2, blockDepth: 512 },
} as const;

/** On Zen 5, prefetching this many bytes ahead takes 4-bit weights from 20 GB/s to 30. Half as far gives 26. */
const STREAMING_LEAD = 2048;

function familyOf(machine: Machine): keyof typeof FAMILIES {
  if (machine.architecture === 'aarch64') return 'neon';
  return ({ 512: 'avx512', 256: 'avx2', 128: 'sse' } as const)[registerBits(machine)];
}

export function cpuCapabilities(machine: Machine): CpuCapabilities {
  const { tileRows, tilePanels, blockDepth, ...vectors } = FAMILIES[familyOf(machine)];
  return {
    ...vectors,
    // A convolution to a picture's colours is up to 1.8 times as fast in a panel that is mostly padding.
    leastColumns: 3,
    tiling: { tileRows, tilePanels, blockDepth, blockRows: 132, packedBytes: 256 << 10, blockColumns: 512 },
    streaming: { panels: vectors.registers === 32 ? 4 : 2, lead: STREAMING_LEAD },
    byteDots: byteReadingOf(machine),
    usesWinograd: true,
    winograd: {
      mostChannels: 64,
      mostPanels: Math.min(tilePanels, 2),
      blockBytes: 512 << 10,
      rowMultiple: 4,
      costs: { pixel: 5, filter: 6, sum: 6 },
      inRegisters: { sums: vectors.registers - 8, cost: 2 },
    },
  };
}
