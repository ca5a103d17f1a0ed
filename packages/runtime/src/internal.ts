// What Weft's other packages need of the runtime. This entry is no part of the public API.

export { parseDevice } from './candidates.ts';
export { requireDriver } from './driver-choice.ts';
export { openLocation, type OpenLocation } from './locations.ts';
export { checkOptions } from './options.ts';
