// Brings a function's declared type, and what its callers see, in line with its converted body.
import { abiAttributes, abiDescription, func, typesOf } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { attr, functionType, isPublic, symbolText, UnsupportedError } from '@weft/ir-core';
import type { Attribute, Attributes, Diagnostic, Operation, Type } from '@weft/ir-core';
import { convertType, type Conversion } from './conversion.ts';

export function convertSignature(op: Operation, conversion: Conversion, report: (warning: Diagnostic) => void): void {
  const { sym_name, function_type: before, arg_attrs, res_attrs } = func.func.read(op);
  if (convertType(before, conversion) === before) return;
  const [name, change] = [symbolText(sym_name), `${conversion.from.text} becomes ${conversion.to.text}`];
  const { blocks } = op.regions[0];
  if (blocks.length === 0) {
    const message = `external functions with types that are being converted are not allowed: in ${name}, ${change}`;
    throw new UnsupportedError(message, op.location);
  }
  // A private function may have spared arguments and results.
  const exit = blocks.map((block) => block.terminator).find((each) => func.ret.is(each) || util.ret.is(each));
  const results = exit ? typesOf(exit.operands) : before.results.map((type) => convertType(type, conversion));
  const after = functionType(typesOf(op.body.arguments), results);
  const [inputs, outputs] = [changed(before.inputs, after.inputs), changed(before.results, after.results)];
  op.attributes = {
    ...op.attributes,
    function_type: attr.type.encode(after) as Attribute,
    ...(arg_attrs.length > 0 && { arg_attrs: convertPorts(arg_attrs, inputs, conversion) }),
    ...(res_attrs.length > 0 && { res_attrs: convertPorts(res_attrs, outputs, conversion) }),
  };
  if (!isPublic(op) || isKernel(op) || after === before) return;
  const places = [listed('argument', inputs), listed('result', outputs)].filter(Boolean);
  report({
    severity: 'warning',
    message: `the signature of the public function ${name} changes: ${change}`,
    location: op.location,
    notes: [`this applies to ${places.join(' and ')}`],
  });
}

/** Its only callers are the module's own dispatches. */
function isKernel({ parent }: Operation): boolean {
  return parent !== undefined && (parent.name === 'flow.executable' || isKernel(parent));
}

function changed(before: readonly Type[], after: readonly Type[]): Set<number> {
  return new Set([...before.keys()].filter((at) => before[at] !== after[at]));
}

function convertPorts(ports: readonly Attributes[], positions: Set<number>, conversion: Conversion): Attribute {
  const converted = ports.map((port, at) => {
    const declared = positions.has(at) ? abiDescription(port).elementType : undefined;
    return { ...port, ...abiAttributes({ elementType: declared && convertType(declared, conversion) }) };
  });
  return attr.arrayOf(attr.dictionary).encode(converted) as Attribute;
}

/** Such as `arguments 0, 2`, or nothing. */
function listed(noun: string, positions: Set<number>): string {
  return positions.size === 0 ? '' : `${noun}${positions.size > 1 ? 's' : ''} ${[...positions].join(', ')}`;
}
