// Takes measurements in a process of their own, so that no engine or round inherits another's state.
import { fork, type ChildProcess, type ForkOptions } from 'node:child_process';
import { once } from 'node:events';

/** A running script that answers each message with one of its own. */
export class FreshProcess<Request extends object, Answer> {
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown[]>;

  /** By default it has this process's environment and options, and so its loader. */
  constructor(script: URL, options: Pick<ForkOptions, 'env' | 'execArgv'> = {}) {
    this.child = fork(script, { ...options, serialization: 'advanced' });
    this.ended = once(this.child, 'close');
  }

  get id(): number | undefined {
    return this.child.pid;
  }

  async ask(request: Request): Promise<Answer> {
    this.child.send(request);
    const [answer] = await Promise.race([once(this.child, 'message'), this.ended.then(() => [])]);
    if (answer === undefined)
      throw new Error(`${this.child.spawnargs.join(' ')} ended with status ${this.child.exitCode}`);
    return answer as Answer;
  }

  async end(): Promise<void> {
    this.child.kill();
    await this.ended;
  }
}

/** Answers the requests of the process that started this one. */
export function serve<Request, Answer>(answer: (request: Request) => Promise<Answer>): void {
  process.on('message', async (request: Request) => process.send?.(await answer(request)));
}
