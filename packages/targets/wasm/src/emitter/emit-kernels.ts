// Writes kernels, and the routines that they call, into a WebAssembly module.

import { buildRoutine, legalise } from '@weft/kernel-ir';
import type { Block, For, Kernel, Routine, Statement, Value, While } from '@weft/kernel-ir';
import type { FunctionWriter, Label } from '../encoder/function-writer.ts';
import type { ModuleBuilder } from '../encoder/module-builder.ts';
import { kernelSignature } from '../thread-pool.ts';
import { Frame } from './frame.ts';
import { registerCount, registersOf, wasmCapabilities } from './instructions.ts';
import { writeStore } from './memory.ts';

/**
 * Appends the kernels to the module's table, in order. Each takes `(arguments, begin, end, scratch, previous)`, where
 * `arguments` is the address of 32-bit words: the bindings' addresses, then the scalars.
 */
export function emitKernels(module: ModuleBuilder, kernels: readonly Kernel[]): void {
  const emitter = new Emitter(module);
  for (const kernel of kernels) module.addToTable(emitter.kernel(kernel));
}

/** Where an `exit` puts its values, and then goes. */
interface LoopExit {
  readonly results: readonly Value[];
  readonly label: Label;
}

class Emitter {
  private readonly routines = new Map<string, FunctionWriter>();

  constructor(private readonly module: ModuleBuilder) {}

  kernel(source: Kernel): FunctionWriter {
    const kernel = legalise(source, wasmCapabilities);
    const frame = new Frame(this.module.function(kernel.name, kernelSignature), kernel);
    const [begin, end, scratch, previous, ...words] = kernel.parameters;
    [begin, end, scratch, previous].forEach((parameter, position) => frame.assign(parameter, position + 1));
    words.forEach((word, position) =>
      frame.code
        .get(0)
        .memory('i32.load', 4 * position)
        .set(frame.localOf(word)),
    );
    this.block(frame, kernel.body);
    return frame.code;
  }

  private routine(source: Routine): FunctionWriter {
    const known = this.routines.get(source.name);
    if (known) return known;
    const signature = {
      parameters: source.parameters.flatMap(registersOf),
      results: source.results.flatMap(registersOf),
    };
    const code = this.module.function(source.name, signature);
    this.routines.set(source.name, code);
    const routine = legalise(buildRoutine(source), wasmCapabilities);
    const frame = new Frame(code, routine);
    let local = 0;
    for (const parameter of routine.parameters) {
      frame.assign(parameter, local);
      local += registerCount(parameter);
    }
    this.block(frame, routine.body);
    return code;
  }

  /** Leaves the block's yields on the stack. */
  private block(frame: Frame, { statements, yields }: Block, loop?: LoopExit): Frame {
    for (const statement of statements) this.statement(frame, statement, loop);
    return frame.pushAll(yields);
  }

  private statement(frame: Frame, statement: Statement, loop?: LoopExit): void {
    switch (statement.kind) {
      case 'let':
        return frame.define(statement.value);
      case 'store':
        return writeStore(frame, statement);
      case 'prefetch':
        // Wasm has no such instruction, but engines keep a load whose result is dropped, since it might trap.
        frame.push(statement.pointer).code.memory('i32.load8_s', 0).op('drop');
        return;
      case 'exit':
        if (!loop) throw new Error('an exit is outside a loop');
        frame.push(statement.condition).code.if(() => {
          frame.pushAll(statement.values).popAll(loop.results);
          frame.code.br(loop.label);
        });
        return;
      case 'call':
        frame.pushAll(statement.operands).code.call(this.routine(statement.callee));
        return frame.popAll(statement.results);
      case 'if': {
        const branch = (block: Block) => () => this.block(frame, block).popAll(statement.results);
        frame.push(statement.condition).code.if(branch(statement.whenTrue), branch(statement.whenFalse));
        return;
      }
      case 'for':
      case 'while':
        frame.pushAll(statement.initial).popAll(statement.carried);
        statement.results.forEach((result, at) => frame.assign(result, frame.localOf(statement.carried[at])));
        return statement.kind === 'for' ? this.forLoop(frame, statement) : this.whileLoop(frame, statement);
    }
  }

  /**
   * The test is at the bottom because V8 hoists only what every path out of a loop computes. Vector constants, which
   * take three instructions on x64, are then built once; that measured faster than loading them.
   */
  private forLoop(frame: Frame, { index, start, end, step, carried, body }: For): void {
    const { code } = frame;
    frame.pin(end);
    frame.pin(step);
    frame.push(start).popAll([index]);
    const repeat = (label: Label) =>
      code.loop((again) => {
        this.block(frame, body, { label, results: carried }).popAll(carried);
        frame.push(index).push(step).code.op('i32.add').tee(frame.localOf(index));
        frame.push(end).code.op('i32.lt_s').brIf(again);
      });
    if (Number(start.literal) < Number(end.literal)) code.block(repeat);
    else frame.push(index).push(end).code.op('i32.lt_s').if(repeat);
  }

  private whileLoop(frame: Frame, { test, carried, body }: While): void {
    frame.code.loop((again) =>
      this.block(frame, test).code.if(() => {
        this.block(frame, body).popAll(carried);
        frame.code.br(again);
      }),
    );
  }
}
