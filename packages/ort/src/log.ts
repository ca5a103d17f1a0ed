// Messages for the console, at onnxruntime's levels of severity.
import { env } from './env.ts';

const LEVELS = ['verbose', 'info', 'warning', 'error', 'fatal'];

export interface Log {
  info(message: string): void;
  warn(message: string): void;
}

/** Without a `severity`, that of `env.logLevel` holds. */
export function logAt(severity = LEVELS.indexOf(env.logLevel ?? 'warning')): Log {
  if (!Number.isInteger(severity) || !LEVELS[severity])
    throw new RangeError(`logSeverityLevel must be from 0 to 4, and env.logLevel one of ${LEVELS.join(', ')}`);
  const at = (level: string) => (message: string) => {
    if (LEVELS.indexOf(level) >= severity) console.warn(`[weft] ${message}`);
  };
  return { info: at('info'), warn: at('warning') };
}
