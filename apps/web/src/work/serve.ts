// A worker's end of a channel.
import { messageOf } from '@weft/module-format';
import type { Reply, Request, Services } from './messages.ts';

export function serve(services: Services): void {
  const reply = (message: Reply): void => postMessage(message);
  addEventListener('message', async ({ data: { service, request } }: MessageEvent<Request>) => {
    try {
      const answer = await services[service](request as never, (progress) => reply({ kind: 'progress', progress }));
      reply({ kind: 'answer', answer });
    } catch (error) {
      reply({ kind: 'failure', message: messageOf(error) });
    }
  });
  reply({ kind: 'ready' });
}
