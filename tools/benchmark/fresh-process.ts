// Takes a measurement in a process of its own, so that no engine or round inherits another's state.
import { fork } from 'node:child_process';

/** Starts `script`, which calls `serve`, and waits for its answer to `request` and for its end. */
export function askFreshProcess<Request extends object, Answer>(script: URL, request: Request): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const child = fork(script, { serialization: 'advanced' });
    let answer: Answer | undefined;
    child.once('message', (message) => {
      answer = message as Answer;
      child.kill();
    });
    child.once('close', (status) => {
      if (answer !== undefined) resolve(answer);
      else reject(new Error(`measuring ${JSON.stringify(request)} ended with status ${status}`));
    });
    child.send(request);
  });
}

/** Answers the request of the process that started this one. */
export function serve<Request, Answer>(answer: (request: Request) => Promise<Answer>): void {
  process.once('message', async (request: Request) => process.send?.(await answer(request)));
}
