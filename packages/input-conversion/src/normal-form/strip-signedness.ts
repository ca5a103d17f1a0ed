// Makes all integers signless. Public functions keep their unsigned types in attributes, where callers see them.
import { func, standardInput, withElement } from '@weft/dialect-standard';
import { elementOf, integerType, walk, type Pass, type Type } from '@weft/ir-core';
import { retypeData, updateSignature, valuesDefinedBy } from './retyping.ts';

function signless(type: Type): Type {
  const element = elementOf(type);
  return element.kind === 'integer' && element.signedness !== 'signless'
    ? withElement(type, integerType(element.width))
    : type;
}

export const stripSignedness: Pass = {
  name: 'weft-strip-signedness',
  aliases: ['iree-tosa-strip-signedness'],
  summary: 'Converts signed and unsigned integers to signless ones.',
  isModuleWide: true,
  run(module) {
    walk(module, (op) => {
      for (const value of valuesDefinedBy(op)) value.type = signless(value.type);
      retypeData(op, signless);
      const source = standardInput.tensor.conversionCast.match(op)?.source;
      if (source && signless(source.type) === op.result.type) op.replaceWith([source]);
      if (!func.func.is(op)) return;
      updateSignature(op, (old) =>
        elementOf(old).text.startsWith('ui') ? { elementType: elementOf(old) } : undefined,
      );
    });
  },
};
