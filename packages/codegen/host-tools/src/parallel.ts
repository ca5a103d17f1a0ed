// Shares work among the cores.
import { node } from './node.ts';

/**
 * Does one item for each core at a time, and gives the results in the items' order. The largest go first, so that the
 * cores finish together. After a failure it starts no more, and waits for those that are running.
 */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const queue = [...items.entries()].sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  const results: Result[] = [];
  const failures: unknown[] = [];
  const drain = async () => {
    for (let next; failures.length === 0 && (next = queue.shift());) {
      const [position, item] = next;
      try {
        results[position] = await work(item);
      } catch (error) {
        failures.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: node().os.availableParallelism() }, drain));
  if (failures.length > 0) throw failures[0];
  return results;
}
