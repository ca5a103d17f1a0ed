// The script of every worker. It is a string, so that bundlers have no file to lose and minifiers nothing to rename.

/**
 * The first message gives a worker its role. A helper gets the module and the memory through a port, and then stays
 * inside Wasm. A coordinator makes the memory, hands it to its helpers, and then answers each batch of operations.
 */
export const WORKER_SOURCE = `
const parent = globalThis.process?.getBuiltinModule?.('worker_threads').parentPort ?? self;
const instantiate = (module, memory) => new WebAssembly.Instance(module, { env: { memory } }).exports;

parent.onmessage = ({ data }) => (data.thread ? help(data) : coordinate(data));

function help({ thread, port }) {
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
  parent.onmessage = ({ data: { operations, blocks, reads } }) => {
    let operation;
    try {
      for (operation of operations) {
        const { kind, address, block, offset, size, end } = operation;
        if (kind === 'write') new Uint8Array(memory.buffer).set(new Uint8Array(blocks[block], offset, size), address);
        else if (kind === 'replay') pool.replay(address, end);
        else if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / 65536));
      }
    } catch ({ message }) {
      const fault = operation.kind === 'replay' ? { kernel: pool.recover() } : { bytes: operation.end };
      return parent.postMessage({ fault: { ...fault, message }, blocks }, blocks);
    }
    const results = reads.map(({ address, size }) => new Uint8Array(new Uint8Array(memory.buffer, address, size)));
    parent.postMessage({ results, blocks }, [...results.map(({ buffer }) => buffer), ...blocks]);
  };
  parent.postMessage({});
}
`;
