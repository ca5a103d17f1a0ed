// Runs one executable on a dispatch's addresses and scalars.
import { entryPointOf, flow, flowTensor } from '@weft/dialect-flow';
import { storedType, type Interpreter } from '@weft/interpreter';
import { dims, ShapeAnalysis, type Dim, type Operation, type Value } from '@weft/ir-core';
import { elementCount, elementSize, tensorBytes, tensorFromBytes, WeftError } from '@weft/module-format';
import type { DispatchCommand } from '@weft/runtime';

export type Kernel = (memory: Uint8Array, command: DispatchCommand) => void;

export function damagedCode(fault: string, cause?: unknown): WeftError {
  return new WeftError(`the module's vmvx code is damaged: ${fault}`, { cause });
}

export function loadKernel(interpreter: Interpreter, name: string, executable: Operation | undefined): Kernel {
  if (!executable || !flow.executable.is(executable)) throw damagedCode(`the executable @${name} is not defined`);
  const entryPoint = entryPointOf(executable);
  const parameters = entryPoint.body.arguments;
  const analysis = new ShapeAnalysis();
  const symbols = parameters.filter(({ type }) => type.kind !== 'tensor').map((value) => analysis.integerOf(value));
  const shapes = parameters.map((parameter) => bindingShape(parameter, analysis));
  const bindingCount = parameters.length - symbols.length + entryPoint.body.terminator.operands.length;

  return (memory, { bindings, scalars }) => {
    if (bindings.length !== bindingCount || scalars.length !== symbols.length) {
      throw damagedCode(`@${name} does not take ${bindings.length} bindings and ${scalars.length} scalars`);
    }
    const bytesAt = (address: number, size: number): Uint8Array => {
      if (address + size <= memory.length) return memory.subarray(address, address + size);
      throw new WeftError(`the kernel ${name} reaches outside the model's memory`);
    };
    const valueOf = (dim: Dim): number =>
      Number(dims.substitute(dim, (atom) => scalars[symbols.indexOf(dims.ofAtom(atom))]));
    let [binding, scalar] = [0, 0];
    const values = shapes.map((symbolic, at) => {
      if (!symbolic) return scalars[scalar++];
      const [type, shape, address] = [storedType(parameters[at].type), symbolic.map(valueOf), bindings[binding++]];
      if (!shape.every((size) => size >= 0)) throw damagedCode(`@${name} gives a tensor the shape ${shape.join('x')}`);
      return tensorFromBytes(type, shape, bytesAt(address, elementCount(shape) * elementSize(type)));
    });
    for (const result of interpreter.call(entryPoint, values)) {
      bytesAt(bindings[binding++], result.data.byteLength).set(tensorBytes(result));
    }
  };
}

/** The sizes of a tensor parameter, in terms of the scalar ones. A dynamic size that nothing states is never needed. */
function bindingShape(parameter: Value, analysis: ShapeAnalysis): readonly Dim[] | undefined {
  if (parameter.type.kind !== 'tensor') return undefined;
  const tie = parameter.uses.find(({ user }) => flowTensor.tieShape.is(user));
  return tie ? analysis.shapeOf(tie.user.result) : parameter.type.shape.map((size) => Math.max(size, 0));
}
