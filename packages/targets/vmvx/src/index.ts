// The vmvx target, whose code is the executables themselves, as MLIR text for its driver to interpret.
import { buildHostProgram } from '@weft/host-program';
import { Block, Builder, cloneOp, moduleOp, print, Region, symbolNameOf } from '@weft/ir-core';
import type { Operation, Plugin, TargetContext } from '@weft/ir-core';
import type { KernelEntry, TargetProgram } from '@weft/module-format';

const NAME = 'vmvx';

function compile(module: Operation, { dumpSource }: TargetContext): TargetProgram {
  const executables = new Block();
  const kernels: KernelEntry[] = [];
  const host = buildHostProgram(module, (executable) => {
    const name = symbolNameOf(executable) ?? '';
    executables.insert(cloneOp(executable));
    dumpSource?.(`${name}.mlir`, print(executable));
    // The interpreter runs a whole executable at once, so a launch is one item whatever the sizes are.
    return { scalars: [], launches: [{ kernel: kernels.push({ name }) - 1, items: 1, itemCost: 1, scratch: 0 }] };
  });
  const text = print(moduleOp.build(new Builder(new Block()), {}, { regions: [new Region(executables)] }));
  return { name: NAME, code: [{ features: [], bytes: new TextEncoder().encode(text) }], kernels, ...host };
}

/** Adds `--iree-hal-target-backends=vmvx`. Its modules run on the driver in `@weft/driver-vmvx`. */
export const vmvxPlugin: Plugin = {
  name: NAME,
  activation: 'default',
  targets: [{ name: NAME, capabilities: () => ({ maxBindings: Infinity }), compile }],
};
