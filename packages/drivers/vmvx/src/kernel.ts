// Runs one executable on a dispatch's addresses and scalars.
import { entryPointOf, flowTensor } from '@weft/dialect-flow';
import { storedType, type Interpreter } from '@weft/interpreter';
import { dims, ShapeAnalysis, type Dim, type Operation, type Value } from '@weft/ir-core';
import { elementCount, elementSize, tensorBytes, tensorFromBytes } from '@weft/module-format';
import type { DispatchCommand } from '@weft/runtime';

export type Kernel = (memory: Uint8Array, command: DispatchCommand) => void;

export function loadKernel(interpreter: Interpreter, executable: Operation): Kernel {
  const entryPoint = entryPointOf(executable);
  const parameters = entryPoint.body.arguments;
  const analysis = new ShapeAnalysis();
  const symbols = parameters.filter(({ type }) => type.kind !== 'tensor').map((value) => analysis.integerOf(value));
  const shapes = parameters.map((parameter) => bindingShape(parameter, analysis));

  return (memory, { bindings, scalars }) => {
    const valueOf = (dim: Dim): number =>
      Number(dims.substitute(dim, (atom) => scalars[symbols.indexOf(dims.ofAtom(atom))]));
    let [binding, scalar] = [0, 0];
    const values = shapes.map((symbolic, at) => {
      if (!symbolic) return scalars[scalar++];
      const [type, shape, address] = [storedType(parameters[at].type), symbolic.map(valueOf), bindings[binding++]];
      return tensorFromBytes(type, shape, memory.subarray(address, address + elementCount(shape) * elementSize(type)));
    });
    for (const result of interpreter.call(entryPoint, values)) memory.set(tensorBytes(result), bindings[binding++]);
  };
}

/** The sizes of a tensor parameter, in terms of the scalar ones. A dynamic size that nothing states is never needed. */
function bindingShape(parameter: Value, analysis: ShapeAnalysis): readonly Dim[] | undefined {
  if (parameter.type.kind !== 'tensor') return undefined;
  const tie = parameter.uses.find(({ user }) => flowTensor.tieShape.is(user));
  return tie ? analysis.shapeOf(tie.user.result) : parameter.type.shape.map((size) => Math.max(size, 0));
}
