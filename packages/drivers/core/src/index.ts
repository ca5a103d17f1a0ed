// What the drivers that call a system's library share.

export { BlockSpace, type BlockLimits, type BlockMemory, type Place } from './block-space.ts';
export { loadKoffi } from './koffi.ts';
export { RecentTables } from './recent-tables.ts';
