// koffi, for this driver. It is apart from library.ts so that the package's public types name no optional dependency.

import { loadKoffi } from '@weft/driver-core';
import type * as Koffi from 'koffi';

export const koffi = (): typeof Koffi => loadKoffi('Vulkan');
