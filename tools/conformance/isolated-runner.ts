// Runs cases in a second process, so that one that crashes or never ends fails alone.
import { type ChildProcess, fork } from 'node:child_process';
import type { Job, Outcome } from './run-case.ts';

export class IsolatedRunner {
  #child: ChildProcess | undefined;

  /** `environment` is added to the process's. */
  constructor(
    readonly timeoutSeconds: number,
    readonly environment: NodeJS.ProcessEnv = {},
  ) {}

  run(job: Job): Promise<Outcome> {
    const env = { ...process.env, ...this.environment };
    const child = (this.#child ??= fork(new URL('./worker.ts', import.meta.url), { env }));
    return new Promise((resolve) => {
      const finish = (outcome: Outcome) => {
        clearTimeout(timer);
        child.removeAllListeners();
        resolve(outcome);
      };
      const abandon = (failure: string) => {
        finish({ failure });
        this.stop();
      };
      const timer = setTimeout(abandon, this.timeoutSeconds * 1000, `no result after ${this.timeoutSeconds} s`);
      child.once('exit', (status, signal) => abandon(`the process ended with ${signal ?? `status ${status}`}`));
      child.once('message', (outcome: Outcome) => finish(outcome));
      child.send(job);
    });
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
