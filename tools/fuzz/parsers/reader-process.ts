// Reads inputs in a second process with a 1 GB heap and a watchdog, so that a crash or a hang is one input's fault.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

export interface Job {
  /** Of the format. */
  readonly name: string;
  readonly input: Uint8Array;
}

export interface Fault {
  readonly kind: 'fault';
  /** Equal for faults that seem to have one cause. */
  readonly signature: string;
  readonly details: string;
  /** Showing it again takes seconds. */
  readonly isCostly?: boolean;
}

export type Outcome = { readonly kind: 'accepted' | 'refused' } | Fault;

/** By the clock, so it allows for a busy machine. */
const WATCHDOG_SECONDS = 120;
const NODE_FLAGS = ['--import=tsx', '--conditions=weft-source', '--max-old-space-size=1024', '--stack-trace-limit=30'];

export class ReaderProcess {
  private child: ChildProcess | undefined;
  private errorOutput = '';

  async read(job: Job): Promise<Outcome> {
    const child = this.child ?? (await this.start());
    return new Promise((resolve) => {
      const finish = (outcome: Outcome) => {
        clearTimeout(watchdog);
        child.off('message', finish).off('close', crashed);
        resolve(outcome);
      };
      const abandon = (signature: string) => {
        finish({ kind: 'fault', signature, details: this.errorOutput, isCostly: true });
        this.stop();
      };
      const crashed = () => abandon(/out of memory/.test(this.errorOutput) ? 'out of memory' : 'the process ended');
      const watchdog = setTimeout(abandon, WATCHDOG_SECONDS * 1000, `no answer in ${WATCHDOG_SECONDS} s`);
      child.on('message', finish).on('close', crashed).send(job);
    });
  }

  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private async start(): Promise<ChildProcess> {
    const child = fork(new URL('./worker.ts', import.meta.url), {
      execArgv: NODE_FLAGS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.errorOutput = '';
    child.stderr?.on('data', (chunk) => (this.errorOutput = (this.errorOutput + chunk).slice(-10_000)));
    const [first] = await Promise.race([once(child, 'message'), once(child, 'close')]);
    if (first !== 'ready') throw new Error(`the reader did not start:\n${this.errorOutput}`);
    return (this.child = child);
  }
}
