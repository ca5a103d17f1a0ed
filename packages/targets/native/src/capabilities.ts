// How the CPU schedules are fitted to each family of processors.

import { byteReadingOf, hasFusedMultiplyAdd, registerBits, type Machine } from '@weft/emit-c';
import type { CpuCapabilities } from '@weft/schedule-cpu';

/**
 * A tile of sums is six rows by `tilePanels` panels: three quarters of the registers, which leaves room for one step of the
 * panels and a splat. The x86 families were timed on Zen 5. NEON follows from its registers alone.
 */
const FAMILIES = {
  avx512: { lanes: 16, registers: 32, interleave: 2, panelWidth: 16, tilePanels: 4 },
  avx2: { lanes: 8, registers: 16, interleave: 2, panelWidth: 16, tilePanels: 1 },
  sse: { lanes: 4, registers: 16, interleave: 4, panelWidth: 8, tilePanels: 1 },
  neon: { lanes: 4, registers: 32, interleave: 4, panelWidth: 8, tilePanels: 2 },
} as const;

/**
 * Both operands stream from the second cache, so a block of depth and its rows take about a third of one of 1 MiB. Depths
 * from 256 to 1,024 measured within 3% of each other.
 */
const BLOCKS = { blockDepth: 512, blockRows: 132, packedBytes: 256 << 10, blockColumns: 512 };

/** Storing a transformed filter is bound by the second cache, so beside the widest multiply-adds it costs twice as much. */
const WINOGRAD = {
  widest: { mostChannels: 64, costs: { pixel: 5, filter: 6, sum: 6 } },
  others: { mostChannels: 128, costs: { pixel: 5, filter: 3, sum: 6 } },
};

/** Those that transforming a filter takes for its taps and coefficients. */
const TRANSFORM_REGISTERS = 8;

/** As measured on Zen 5. */
function streamingFor({
  lanes,
  registers,
}: Pick<CpuCapabilities, 'lanes' | 'registers'>): CpuCapabilities['streaming'] {
  return {
    // Four chains of multiply-adds hide their latency, and with AVX2 or SSE each panel is two.
    panels: registers === 32 ? 4 : 2,
    // This takes 4-bit weights from 20 GB/s to 30, and half as much to 26.
    lead: 2048,
    // Four rows by 4-bit weights go 3 times as fast as in tiles with AVX-512, and 1.4 times with AVX2. Tiles catch up here.
    rows: { together: 4, most: lanes === 16 ? 16 : 8 },
  };
}

function familyOf(machine: Machine): keyof typeof FAMILIES {
  if (machine.architecture === 'aarch64') return 'neon';
  return ({ 512: 'avx512', 256: 'avx2', 128: 'sse' } as const)[registerBits(machine)];
}

export function cpuCapabilities(machine: Machine): CpuCapabilities {
  const { tilePanels, ...vectors } = FAMILIES[familyOf(machine)];
  return {
    ...vectors,
    fusesMultiplyAdds: hasFusedMultiplyAdd(machine),
    // A convolution to a picture's colours is up to 1.8 times as fast in a panel that is mostly padding.
    leastColumns: 3,
    tiling: { tileRows: 6, tilePanels, ...BLOCKS },
    streaming: streamingFor(vectors),
    byteDots: byteReadingOf(machine),
    usesWinograd: true,
    winograd: {
      ...(vectors.lanes === 16 ? WINOGRAD.widest : WINOGRAD.others),
      mostPanels: Math.min(tilePanels, 2),
      blockBytes: 512 << 10,
      rowMultiple: 4,
      inRegisters: { sums: vectors.registers - TRANSFORM_REGISTERS, cost: 2 },
    },
  };
}
