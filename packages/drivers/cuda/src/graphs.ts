// Replays a table that comes again as a CUDA graph, which is one call however many kernels it has.

import { handleFrom, RecentTables } from '@weft/driver-core';
import { attempt, type Context, type Held } from './context.ts';
import type { Launcher } from './launcher.ts';
import { CudaError } from './library.ts';

const MOST_TABLES = 64;

/** What other threads do with CUDA meanwhile is not restricted. */
const THREAD_LOCAL_CAPTURE = 1;

export class Graphs {
  /** A graph costs more to make than one launch of its table, and a decoder uses each table once. So the first use makes none. */
  readonly #usedOnce = new RecentTables<true>(MOST_TABLES, () => {});
  /** CUDA puts off freeing one that is running. */
  readonly #graphs = new RecentTables<Held>(MOST_TABLES, (graph) => graph.release());

  constructor(
    private readonly context: Context,
    private readonly launcher: Launcher,
  ) {}

  /** Gives what puts the table into the stream. That must be called before anything else is done. */
  prepare(table: Uint32Array): () => void {
    const { cuda, stream } = this.context;
    const graph = this.#graphs.get(table) ?? this.#graphIfRepeated(table);
    return graph ? () => cuda.cuGraphLaunch(graph.handle, stream) : () => this.launcher.enqueue(table);
  }

  /** A graph holds pointers, so none outlasts a move of the memory. */
  clear(): void {
    this.#graphs.clear();
  }

  #graphIfRepeated(table: Uint32Array): Held | undefined {
    if (!this.#usedOnce.get(table)) return void this.#usedOnce.add(table, true);
    try {
      const graph = this.#capture(table);
      this.#graphs.add(table, graph);
      return graph;
    } catch (error) {
      // There may be no room for it, or another thread may have spoilt the capture by waiting for the whole context.
      // The table runs without one, and any fault of its own shows then.
      if (error instanceof CudaError) return undefined;
      throw error;
    }
  }

  #capture(table: Uint32Array): Held {
    const [{ context }, { cuda, stream }] = [this, this.context];
    const endCapture = () => handleFrom(cuda.cuStreamEndCapture, stream);
    cuda.cuStreamBeginCapture_v2(stream, THREAD_LOCAL_CAPTURE);
    try {
      this.launcher.enqueue(table);
    } catch (error) {
      attempt(() => cuda.cuGraphDestroy(endCapture()));
      throw error;
    }
    const graph = endCapture();
    try {
      return context.hold((result) => cuda.cuGraphInstantiateWithFlags(result, graph, 0), cuda.cuGraphExecDestroy);
    } finally {
      attempt(() => cuda.cuGraphDestroy(graph));
    }
  }
}
