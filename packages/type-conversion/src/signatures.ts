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
    const message = `changing the signature of the external function ${name}, in which ${change}, is not allowed`;
    throw new UnsupportedError(message, op.location);
  }
  // A private function may have spared arguments and results.
  const exit = blocks.map((block) => block.terminator).find((each) => func.ret.is(each) || util.ret.is(each));
  const results = exit ? typesOf(exit.operands) : before.results.map((type) => convertType(type, conversion));
  const after = functionType(typesOf(op.body.arguments), results);
  op.attributes = {
    ...op.attributes,
    function_type: attr.type.encode(after) as Attribute,
    ...convertPorts('arg_attrs', arg_attrs, conversion),
    ...convertPorts('res_attrs', res_attrs, conversion),
  };
  if (!isPublic(op)) return;
  const places = [changed('argument', before.inputs, after.inputs), changed('result', before.results, after.results)];
  report({
    severity: 'warning',
    message: `the signature of the public function ${name} changes: ${change}`,
    location: op.location,
    notes: [`this applies to ${places.filter(Boolean).join(' and ')}`],
  });
}

function convertPorts(name: string, ports: readonly Attributes[], conversion: Conversion): Attributes {
  const converted = ports.map((port) => {
    const { elementType } = abiDescription(port);
    return { ...port, ...abiAttributes({ elementType: elementType && convertType(elementType, conversion) }) };
  });
  return ports.length > 0 ? { [name]: attr.arrayOf(attr.dictionary).encode(converted) as Attribute } : {};
}

/** Such as `arguments 0, 2`, or nothing. */
function changed(noun: string, before: readonly Type[], after: readonly Type[]): string {
  const positions = [...before.keys()].filter((at) => before[at] !== after[at]);
  return positions.length === 0 ? '' : `${noun}${positions.length > 1 ? 's' : ''} ${positions.join(', ')}`;
}
