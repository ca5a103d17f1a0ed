// What the commands of one invocation share.

import type { Session } from '@weft/api';
import type { Terminal } from './terminal.ts';

export interface Context {
  readonly terminal: Terminal;
  /** It has the command line's compiler flags by the time that a command starts. */
  readonly session: Session;
  /** Set by a command that has itself reported a failure. */
  failed: boolean;
}
