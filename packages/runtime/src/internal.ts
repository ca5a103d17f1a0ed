// What Weft's other packages need of the runtime. This entry is no part of the public API.

export { parseDevice } from './candidates.ts';
export { requireDriver } from './driver-choice.ts';
export { fetchWhole, isRemote, nameOfLocation, openLocation, urlBeside, type OpenLocation } from './locations.ts';
export { checkOptions } from './options.ts';
export { chooseVariant } from './variants.ts';
