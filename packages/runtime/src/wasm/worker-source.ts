// The script of every worker. It is a string, so that bundlers have no file to lose and minifiers nothing to rename.

/**
 * The first message gives a worker its role. A helper gets the module and the memory through a port, and then stays
 * inside Wasm. A coordinator makes the memory, hands it to its helpers, and then answers each batch of operations.
 *
 * It runs an abortable table by steps, and looks for a message every 20 ms. One without operations interrupts the table. A
 * flag would need shared memory, which a page may lack, and which the caller's thread would then keep from being freed.
 */
export const WORKER_SOURCE = `
const parent = globalThis.process?.getBuiltinModule?.('worker_threads').parentPort ?? self;
const instantiate = (module, memory) => new WebAssembly.Instance(module, { env: { memory } }).exports;

const fail = () => { throw new Error('a message could not be read'); };
const nextTurn = globalThis.setImmediate ?? ((resume) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resume(port1.close());
  port2.postMessage(0);
});

globalThis.onunhandledrejection = ({ reason }) => { throw reason; };
parent.onmessageerror = fail;
parent.onmessage = ({ data }) => (data.thread ? help(data) : coordinate(data));

function help({ thread, port }) {
  port.onmessageerror = fail;
  port.onmessage = ({ data: { module, memory } }) => {
    const pool = instantiate(module, memory);
    parent.postMessage({});
    for (;;) try { pool.work(thread); } catch { pool.abandon(); }
  };
}

function coordinate({ module, ports, maximumPages }) {
  let memory;
  for (const maximum of maximumPages) {
    try { memory ??= new WebAssembly.Memory({ initial: 1, maximum, shared: ports.length > 0 }); } catch {}
  }
  const pool = instantiate(module, memory);
  for (const port of ports) port.postMessage({ module, memory });
  let isInterrupted;
  parent.onmessage = async ({ data: { operations, blocks, reads } }) => {
    if ((isInterrupted = !operations)) return;
    let operation;
    try {
      for (operation of operations) {
        const { kind, address, block, offset, size, end, isAbortable } = operation;
        if (kind === 'write') new Uint8Array(memory.buffer).set(new Uint8Array(blocks[block], offset, size), address);
        else if (isAbortable) {
          for (let command = address, last, start = performance.now(); command !== end && !isInterrupted; ) {
            command = pool.step(command, last === (last = command));
            if (performance.now() - start > 20) await new Promise(nextTurn), (start = performance.now());
          }
          if (isInterrupted) pool.stop(), (reads = []);
        } else if (kind === 'replay') pool.replay(address, end);
        else if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / 65536));
      }
      operation = { end: reads.reduce((sum, { size }) => sum + size, 0) };
      const results = reads.map(({ address, size }) => new Uint8Array(new Uint8Array(memory.buffer, address, size)));
      parent.postMessage({ results, blocks }, [...results.map(({ buffer }) => buffer), ...blocks]);
    } catch ({ message }) {
      const fault = operation.kind === 'replay' ? { kernel: pool.recover() } : { bytes: operation.end };
      parent.postMessage({ fault: { ...fault, message }, blocks }, blocks);
    }
  };
  parent.postMessage({});
}
`;
