// What the drivers that call a system's library share.

export { BlockSpace, type BlockMemory, type Place } from './block-space.ts';
export { handleFrom, loadForGood, loadKoffi, textOf } from './koffi.ts';
export { RecentTables } from './recent-tables.ts';
