// A GPU that forgives nothing. Software adapters run threads nearly in step, zero their memory and clamp every access, so they
// hide races, missing barriers, reads of what was never written, and accesses out of bounds. Here each is an error.
import { entryPointOf, flow } from '@weft/dialect-flow';
import { Interpreter, storedType, type Argument } from '@weft/interpreter';
import { byteWidth, dims, SymbolTable, walk, type Dim, type Operation } from '@weft/ir-core';
import { statementsIn, type GpuKernel } from '@weft/kernel-ir';
import { elementCount, tensorBytes, tensorFromBytes, type Tensor } from '@weft/module-format';
import { Dispatch } from '@weft/schedule-core';
import { scheduleExecutable, type GpuCapabilities, type Schedule } from '@weft/schedule-gpu';
import type { Gpu } from '../schedules/check-gpu-dispatch.ts';
import { Clock, Fault, Memory } from './memory.ts';
import { Workgroup } from './workgroup.ts';

const SUBGROUP_SIZES = [4, 32, 128];
const POISON = 0xff;

/** A test may `tamper` with each kernel before it runs. */
export function simulatedGpu(capabilities: GpuCapabilities, tamper = (kernel: GpuKernel) => kernel): Gpu {
  return {
    capabilities,
    async execute(module, gpu, calls) {
      const simulator = new Simulator(module, gpu, tamper);
      const runAll = (subgroupSize?: number): Tensor[][] => {
        simulator.subgroupSize = subgroupSize;
        return calls.map(([name, inputs]) => simulator.run(name, inputs));
      };
      const plain = runAll();
      return [plain, ...(simulator.hasMetVariants ? SUBGROUP_SIZES.map(runAll) : [])];
    },
  };
}

/** Interprets a module at the end of the flow phase, but for its dispatches, whose kernels it runs. */
class Simulator extends Interpreter {
  /** Without one, kernels do without subgroups. */
  subgroupSize: number | undefined;
  hasMetVariants = false;
  /** For each executable, the operand that each of its results updates in place. */
  readonly #ties = new Map<string | Operation, readonly number[]>();
  readonly #schedules = new Map<Operation, Schedule>();
  readonly #symbols: SymbolTable;

  constructor(
    module: Operation,
    private readonly gpu: GpuCapabilities,
    private readonly tamper: (kernel: GpuKernel) => GpuKernel,
  ) {
    super(module, { initialize: false });
    this.#symbols = new SymbolTable(module);
    walk(module, (op) => {
      const dispatch = flow.dispatch.match(op);
      if (dispatch) this.#ties.set(dispatch.entry_point[0], dispatch.tied_operands);
    });
  }

  override call(callee: string | Operation, values: readonly Argument[]): Tensor[] {
    const ties = this.#ties.get(callee);
    if (!ties || typeof callee !== 'string') return super.call(callee, values);
    return this.#dispatch(this.#symbols.get(callee), values as Tensor[], ties);
  }

  #dispatch(executable: Operation, operands: readonly Tensor[], ties: readonly number[]): Tensor[] {
    const schedule = this.#schedules.get(executable) ?? scheduleExecutable(executable, this.gpu);
    this.#schedules.set(executable, schedule);
    const dispatch = new Dispatch(executable);
    const parameters = entryPointOf(executable).body.arguments;
    const isTensor = (_: unknown, at: number): boolean => parameters[at].type.kind === 'tensor';
    const scalars = operands.filter((_, at) => !isTensor(_, at)).map(({ data }) => Number(data[0]));
    const evaluate = (dim: Dim, symbols = schedule.scalars): number =>
      Number(dims.substitute(dim, (atom) => scalars[symbols.indexOf(dims.ofAtom(atom))]));

    const clocks = { shared: new Clock(), bindings: new Clock() };
    const empty = (name: string, bytes: number) =>
      new Memory(name, new Uint8Array(bytes).fill(POISON), 'empty', clocks.bindings);
    const inputs = operands.map(
      (operand, at) =>
        new Memory(
          `operand ${at}`,
          tensorBytes(operand).slice(),
          ties.includes(at) ? 'filled' : 'constant',
          clocks.bindings,
        ),
    );
    const results = dispatch.bindings.slice(-ties.length).map((result, at) => {
      const shape = dispatch.shapeOf(result).map((size) => evaluate(size, dispatch.scalars));
      const memory =
        inputs[ties[at]] ?? empty(`result ${at}`, elementCount(shape) * byteWidth(result.tensorType.element));
      return { type: storedType(result.type), shape, memory };
    });
    const workspaces = schedule.workspaces.map((bytes, at) => empty(`workspace ${at}`, evaluate(bytes)));
    const bindings = [...inputs.filter(isTensor), ...results.map(({ memory }) => memory), ...workspaces];

    for (const { template, variants, groups, rounds = [[]] } of schedule.stages) {
      const [count, { subgroupSize = 0 }] = [evaluate(groups), this];
      const kernel = this.tamper(variants[subgroupSize ? 0 : variants.length - 1]);
      try {
        expectWithinLimits(kernel, this.gpu);
        if (count === 0) continue;
        this.hasMetVariants ||= variants.length > 1;
        const workgroup = new Workgroup(kernel, { threads: kernel.threads, subgroupSize, clocks });
        const threads = [...Array(kernel.threads).keys()];
        for (const constants of rounds) {
          clocks.bindings.beginLaunch();
          for (let group = 0; group < count; group++) {
            for (const clock of Object.values(clocks)) clock.beginGroup();
            workgroup.run(threads, [group, threads, subgroupSize, ...bindings, ...scalars, ...constants]);
          }
        }
      } catch (error) {
        if (error instanceof Fault)
          error.message = `${kernel.name} (${template}), scalars [${scalars}], subgroups of ${subgroupSize}: ${error.message}`;
        throw error;
      }
    }
    return results.map(({ type, shape, memory }) => tensorFromBytes(type, shape, memory.bytes));
  }
}

function expectWithinLimits({ body, threads }: GpuKernel, { maxThreads, sharedBytes }: GpuCapabilities): void {
  let bytes = 0;
  for (const statement of statementsIn(body))
    if (statement.kind === 'let' && statement.value.op === 'shared') bytes += 4 * statement.value.immediates[0];
  if (threads > maxThreads || bytes > sharedBytes)
    throw new Fault(`a workgroup has ${threads} threads and ${bytes} bytes of shared memory`);
}
