// The code that replays command tables inside Wasm and shares each large dispatch among threads, with no message and
// no return to JavaScript. docs/runtime.md describes the command table and the exports.

import type { FunctionWriter, Signature } from './encoder/function-writer.ts';
import type { ModuleBuilder } from './encoder/module-builder.ts';

const takes = (count: number): Signature => ({ parameters: Array<'i32'>(count).fill('i32'), results: [] });

/** `(arguments, begin, end, scratch, previous)`. Kernel `i` is entry `i` of the module's table. */
export const kernelSignature: Signature = takes(5);

/** Byte offsets of a command's fields. */
const field = {
  kind: 0,
  words: 4,
  dispatch: { kernel: 8, items: 12, chunkItems: 16, scratch: 20, scratchSize: 24, arguments: 32 },
  copy: { target: 8, source: 12, size: 16 },
} as const;

/** Addresses of the words that threads share. The two contended counters have a cache line each. */
const control = { unclaimed: 0, unfinished: 64, command: 128, chunks: 132, failed: 136, serial: 140 } as const;

/** Where the coordinator keeps, from one step to the next, the end of its last chunk and the serial of that dispatch. */
const lastChunk = { end: 192, serial: 196 } as const;

/**
 * How often a thread polls before it sleeps: about 0.2 ms. That bridges the serial work between two dispatches, and
 * between two calls in a loop, where waking a sleeper would cost 0.05 ms or more.
 */
const spinCount = 400_000;

/**
 * Adds the exports `replay(table, end)`, `step(command, resumes): command`, `stop()` and `recover(): kernel` for the
 * coordinating thread, and `work(thread)` and `abandon()` for its helpers.
 */
export function addThreadPool(module: ModuleBuilder): void {
  const runItems = addRunItems(module);
  const finishChunk = addFinishChunk(module);
  const callees = { runItems, finishChunk, chunkStart: addChunkStart(module) };
  const runChunks = addRunChunks(module, callees, false);
  const awaitChange = addAwaitChange(module);
  const join = addJoin(module, runChunks, awaitChange);
  const [begin, finish] = [addBegin(module, runItems), addFinish(module, join)];
  module.export('replay', addReplay(module, begin, finish));
  module.export('step', addStep(module, begin, addRunChunks(module, callees, true), finish));
  const stop = addStop(module, join);
  module.export('stop', stop);

  const work = module.function('work', takes(1));
  work.loop((again) => work.get(0).call(runChunks).i32(control.unclaimed).i32(0).call(awaitChange).br(again));
  module.export('work', work);

  // A trap unwinds a thread to JavaScript, which calls this so that nobody waits for that thread's chunk for ever.
  const abandon = module.function('abandon', takes(0));
  abandon.i32(control.failed).i32(1).memory('i32.atomic.store').call(finishChunk);
  module.export('abandon', abandon);
  module.export('recover', addRecover(module, abandon, stop));
}

function addRunItems(module: ModuleBuilder): FunctionWriter {
  const code = module.function('run_items', takes(5));
  const [command, begin, end, thread, previous] = [0, 1, 2, 3, 4];
  code.get(command).i32(field.dispatch.arguments).op('i32.add').get(begin).get(end);
  code.get(command).memory('i32.load', field.dispatch.scratchSize).get(thread).op('i32.mul');
  code.get(command).memory('i32.load', field.dispatch.scratch).op('i32.add').get(previous);
  return code.get(command).memory('i32.load', field.dispatch.kernel).callIndirect(module.type(kernelSignature));
}

function addFinishChunk(module: ModuleBuilder): FunctionWriter {
  const code = module.function('finish_chunk', takes(0));
  code.i32(control.unfinished).i32(1).memory('i32.atomic.rmw.sub').i32(1).op('i32.eq');
  return code.if(() => code.i32(control.unfinished).i32(1).memory('memory.atomic.notify').op('drop'));
}

/**
 * `(items, left)`: the first item of the last `left` chunks. Each chunk has one item, and a share of the rest that
 * shrinks in even steps. So most work is done in long runs, and yet the threads finish together.
 */
function addChunkStart(module: ModuleBuilder): FunctionWriter {
  const code = module.function('chunk_start', { ...takes(2), results: ['i32'] });
  const [items, left, chunks, fraction] = [0, 1, code.local('i32'), code.local('f64')];
  code.get(items).get(left).op('i32.sub').get(left).op('f64.convert_i32_u');
  code.i32(control.chunks).memory('i32.load').tee(chunks).op('f64.convert_i32_u').op('f64.div');
  code.tee(fraction).get(fraction).op('f64.mul');
  code.get(items).get(chunks).op('i32.sub').op('f64.convert_i32_u').op('f64.mul');
  return code.op('i32.trunc_sat_f64_u').op('i32.sub');
}

/**
 * Claims and runs chunks until none is left, or for a step just one. The claim counts down and never passes zero, and a thread
 * looks at the dispatch only once it holds a chunk, which keeps that dispatch current. So a late thread cannot act on a stale one.
 */
function addRunChunks(
  module: ModuleBuilder,
  { runItems, finishChunk, chunkStart }: Record<'runItems' | 'finishChunk' | 'chunkStart', FunctionWriter>,
  isStep: boolean,
): FunctionWriter {
  const code = module.function(isStep ? 'run_chunk' : 'run_chunks', takes(1));
  const thread = 0;
  const [seen, left, command, items, end, ownEnd, ownSerial] = Array.from({ length: 7 }, () => code.local('i32'));
  if (isStep)
    code.i32(lastChunk.end).memory('i32.load').set(ownEnd).i32(lastChunk.serial).memory('i32.load').set(ownSerial);
  return code.block((done) =>
    code.loop((again) => {
      code.i32(control.unclaimed).memory('i32.atomic.load').tee(seen).op('i32.eqz').brIf(done);
      code.i32(control.unclaimed).get(seen).get(seen).i32(1).op('i32.sub').tee(left);
      code.memory('i32.atomic.rmw.cmpxchg').get(seen).op('i32.ne').brIf(again);

      code.i32(control.failed).memory('i32.atomic.load').op('i32.eqz');
      code.if(() => {
        code.i32(control.command).memory('i32.load').tee(command);
        code.get(command).memory('i32.load', field.dispatch.items).tee(items).get(seen).call(chunkStart);
        code.get(items).get(left).call(chunkStart).tee(end).get(thread);
        // A thread may go on from one dispatch to the next without leaving this loop.
        code.get(ownEnd).i32(0).get(ownSerial).i32(control.serial).memory('i32.load').tee(ownSerial).op('i32.eq');
        code.op('select').i32(1).op('i32.sub').call(runItems).get(end).set(ownEnd);
      });
      code.call(finishChunk);
      if (!isStep) code.br(again);
      else
        code
          .i32(lastChunk.end)
          .get(ownEnd)
          .memory('i32.store')
          .i32(lastChunk.serial)
          .get(ownSerial)
          .memory('i32.store');
    }),
  );
}

/** `(address, value)`: spins, then sleeps, while the word at `address` is `value`. */
function addAwaitChange(module: ModuleBuilder): FunctionWriter {
  const [address, value] = [0, 1];
  // Node 20's baseline compiler corrupts locals that are live across a wait, so the wait has a function to itself.
  const sleep = module.function('sleep', takes(2));
  sleep.get(address).get(value).i64(-1n).memory('memory.atomic.wait32').op('drop');

  const code = module.function('await_change', takes(2));
  const spins = code.local('i32');
  return code.block((changed) => {
    code.loop((again) => {
      code.get(address).memory('i32.atomic.load').get(value).op('i32.ne').brIf(changed);
      code.get(spins).i32(1).op('i32.add').tee(spins).i32(spinCount).op('i32.lt_u').brIf(again);
    });
    code.get(address).get(value).call(sleep);
  });
}

/** The coordinator works too, then waits for chunks and not for threads: with no helper it never waits at all. */
function addJoin(module: ModuleBuilder, runChunks: FunctionWriter, awaitChange: FunctionWriter): FunctionWriter {
  const code = module.function('join', takes(0));
  const unfinished = code.local('i32');
  return code
    .i32(0)
    .call(runChunks)
    .loop((again) => {
      code.i32(control.unfinished).memory('i32.atomic.load').tee(unfinished);
      code.if(() => code.i32(control.unfinished).get(unfinished).call(awaitChange).br(again));
    });
}

/** `(command): chunks`. Runs a copy or a dispatch of one chunk, and gives 0. A larger one is only offered to the threads. */
function addBegin(module: ModuleBuilder, runItems: FunctionWriter): FunctionWriter {
  const code = module.function('begin', { ...takes(1), results: ['i32'] });
  const command = 0;
  const [items, chunks] = [code.local('i32'), code.local('i32')];
  const copy = () => {
    const { target, source, size } = field.copy;
    for (const offset of [target, source, size]) code.get(command).memory('i32.load', offset);
    code.memoryCopy();
  };
  const offer = () => {
    code.i32(control.chunks).get(chunks).i32(1).op('i32.add').tee(chunks).memory('i32.store');
    code.i32(control.serial).i32(control.serial).memory('i32.load').i32(1).op('i32.add').memory('i32.store');
    code.i32(control.unfinished).get(chunks).memory('i32.atomic.store');
    code.i32(control.unclaimed).get(chunks).memory('i32.atomic.store');
    code.i32(control.unclaimed).get(chunks).memory('memory.atomic.notify').op('drop');
  };
  const dispatch = () => {
    code.get(command).memory('i32.load', field.dispatch.items).tee(items).i32(1).op('i32.sub');
    code.get(command).memory('i32.load', field.dispatch.chunkItems).op('i32.div_u').tee(chunks);
    code.if(offer, () => code.get(command).i32(0).get(items).i32(0).i32(-1).call(runItems));
  };
  code.i32(control.command).get(command).memory('i32.store');
  return code.get(command).memory('i32.load', field.kind).if(copy, dispatch).get(chunks);
}

/** Sees the dispatch that is on offer to its end, and traps if a helper did. */
function addFinish(module: ModuleBuilder, join: FunctionWriter): FunctionWriter {
  const code = module.function('finish', takes(0));
  code.call(join).i32(control.failed).memory('i32.atomic.load');
  return code.if(() => code.op('unreachable'));
}

function advance(code: FunctionWriter, command: number): FunctionWriter {
  code.get(command).memory('i32.load', field.words).i32(4).op('i32.mul');
  return code.get(command).op('i32.add').set(command);
}

function addReplay(module: ModuleBuilder, begin: FunctionWriter, finish: FunctionWriter): FunctionWriter {
  const code = module.function('replay', takes(2));
  const [command, end] = [0, 1];
  return code.block((done) =>
    code.loop((again) => {
      code.get(command).get(end).op('i32.eq').brIf(done);
      code
        .get(command)
        .call(begin)
        .if(() => code.call(finish));
      advance(code, command).br(again);
    }),
  );
}

/** The coordinator's part of a replay, a chunk at a time. Between steps it can hear of an abort, while the helpers go on. */
function addStep(
  module: ModuleBuilder,
  begin: FunctionWriter,
  runChunk: FunctionWriter,
  finish: FunctionWriter,
): FunctionWriter {
  const code = module.function('step', { ...takes(2), results: ['i32'] });
  const [command, isOnOffer] = [0, 1];
  code
    .get(isOnOffer)
    .op('i32.eqz')
    .if(() => code.get(command).call(begin).set(isOnOffer));
  code.block((unfinished) => {
    code.get(isOnOffer).if(() => {
      code.i32(0).call(runChunk).i32(control.unclaimed).memory('i32.atomic.load').brIf(unfinished).call(finish);
    });
    advance(code, command);
  });
  return code.get(command);
}

/** Withdraws the chunks that nobody has claimed, waits for the others, and leaves the pool idle and fit for use. */
function addStop(module: ModuleBuilder, join: FunctionWriter): FunctionWriter {
  const code = module.function('stop', takes(0));
  code.i32(control.unfinished).i32(control.unclaimed).i32(0).memory('i32.atomic.rmw.xchg');
  code.memory('i32.atomic.rmw.sub').op('drop').call(join);
  return code.i32(control.failed).i32(0).memory('i32.atomic.store');
}

/** After a trap, stops the dispatch, and returns the kernel at fault, or -1 for a copy. */
function addRecover(module: ModuleBuilder, abandon: FunctionWriter, stop: FunctionWriter): FunctionWriter {
  const code = module.function('recover', { parameters: [], results: ['i32'] });
  const command = code.local('i32');
  // Chunks can be unfinished only if the coordinator trapped while it held one.
  code
    .i32(control.unfinished)
    .memory('i32.atomic.load')
    .if(() => code.call(abandon).call(stop));
  code.i32(control.failed).i32(0).memory('i32.atomic.store');
  code.i32(-1).i32(control.command).memory('i32.load').tee(command).memory('i32.load', field.dispatch.kernel);
  return code.get(command).memory('i32.load', field.kind).op('select');
}
