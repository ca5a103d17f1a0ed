// Runs jobs in a second process, so that one that crashes or never ends fails alone.
import { fork, type ChildProcess } from 'node:child_process';

export class IsolatedProcess<Job extends object, Outcome> {
  #child: ChildProcess | undefined;

  /** `script` answers each message with one. `lost` makes the outcome of a job that it doesn't answer. */
  constructor(
    private readonly script: URL,
    private readonly timeoutSeconds: number,
    private readonly lost: (reason: string) => Outcome,
    private readonly environment: NodeJS.ProcessEnv = {},
  ) {}

  run(job: Job): Promise<Outcome> {
    const env = { ...process.env, ...this.environment };
    const child = (this.#child ??= fork(this.script, { env, serialization: 'advanced' }));
    return new Promise((resolve) => {
      const finish = (outcome: Outcome) => {
        clearTimeout(timer);
        child.removeAllListeners();
        resolve(outcome);
      };
      const abandon = (reason: string) => {
        finish(this.lost(reason));
        this.stop();
      };
      const timer = setTimeout(abandon, this.timeoutSeconds * 1000, `no result after ${this.timeoutSeconds} s`);
      child.once('exit', (status, signal) => abandon(`the process ended with ${signal ?? `status ${status}`}`));
      child.once('message', (outcome) => finish(outcome as Outcome));
      child.send(job);
    });
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
