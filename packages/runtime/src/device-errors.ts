// How a driver says that it is not the one to run a module here.

import { WeftError } from '@weft/module-format';

/** A target's code can't run on this machine. `load` then tries the next best target. */
export class IncompatibleCodeError extends WeftError {}

/** A driver was asked for hardware, and has only a GPU in software. `load` asks again if no CPU target runs. */
export class SoftwareDeviceError extends IncompatibleCodeError {}
