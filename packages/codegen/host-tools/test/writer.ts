// A process that writes files, for tests to kill, to limit and to race. Its arguments are a task and a path.
import { readFileSync, writeSync } from 'node:fs';
import { messageOf } from '@weft/module-format';
import { CacheFolder } from '../src/cache-folder.ts';
import { appendToFile, removeAfter, replaceFile } from '../src/output-files.ts';

const [task, path] = process.argv.slice(2);
const megabyte = new Uint8Array(1 << 20);

function* killedMidway(): Generator<Uint8Array> {
  yield megabyte;
  process.kill(process.pid, 'SIGKILL');
}

const TASKS: Record<string, () => unknown> = {
  killed: () => replaceFile(path, killedMidway()),
  overflow() {
    for (const write of [replaceFile, appendToFile]) {
      try {
        write(path, [megabyte]);
      } catch (error) {
        console.log(messageOf(error));
      }
    }
  },
  print() {
    replaceFile(path, [Buffer.from('second ')]);
    writeSync(1, 'third');
  },
  interrupted: () =>
    removeAfter(path, async () => {
      process.kill(process.pid, 'SIGINT');
    }),
  /** Prints how many of its reads found a mixture of two writes. */
  share() {
    const [cache, key] = [new CacheFolder(path, 'entry'), '0'.repeat(64)];
    let torn = 0;
    for (let round = 0; round < 50; round++) {
      cache.write(key, megabyte.fill(process.pid + round));
      const found = readFileSync(cache.use(key));
      if (!found.equals(megabyte.fill(found[0]))) torn++;
      cache.trim(1 << 30);
    }
    console.log(torn);
  },
};

await TASKS[task]();
