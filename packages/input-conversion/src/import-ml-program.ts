// Makes the globals of ml_program those of util, which keep their values between calls.
import { mlProgram, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, isScalar, UnsupportedError, walk, type Operation, type Pass, type Type } from '@weft/ir-core';

export const importMlProgram: Pass = {
  name: 'iree-import-ml-program',
  summary: 'Converts ml_program globals, and their loads and stores, to util.',
  isModuleWide: true,
  run(module) {
    const types = new Map<string, Type>();
    for (const op of module.body.operations.filter((each) => mlProgram.global.is(each))) {
      const { sym_name, sym_visibility, is_mutable, value } = mlProgram.global.read(op);
      const type = storedType(op);
      const attributes = value && { initial_value: value };
      util.global.build(Builder.before(op), { sym_name, sym_visibility, is_mutable, type }, { attributes });
      types.set(sym_name, type);
      op.erase();
    }
    walk(module, (op) => {
      const [load, store] = [mlProgram.load.match(op) ?? mlProgram.loadConst.match(op), mlProgram.store.match(op)];
      if (store) {
        util.store.build(Builder.before(op), store);
        op.erase();
      } else if (load) {
        const [builder, { type }] = [Builder.before(op), op.result];
        const source = util.load.build(builder, load, { resultTypes: [types.get(load.global) as Type] }).result;
        op.replaceWith(
          source.type === type ? [source] : tensor.cast.build(builder, { source }, { resultTypes: [type] }).results,
        );
      }
    });
  },
};

/** A global that never changes has the shape of its value, whatever it declares. */
function storedType(op: Operation): Type {
  const { sym_name: name, is_mutable, type, value } = mlProgram.global.read(op);
  const stored = value?.kind === 'dense' && !is_mutable ? value.type : type;
  if (stored.kind === 'tensor' ? !stored.isStatic : !isScalar(stored)) {
    throw new UnsupportedError(
      `@${name} has type ${type.text}, but a global must be a number or a tensor of static shape`,
      op.location,
    );
  }
  if (value && !['dense', 'integer', 'float'].includes(value.kind)) {
    const note = 'for a value outside the module, write a util.global that starts as #flow.parameter.named<"key">';
    throw new UnsupportedError(`@${name} must start as a number or a dense tensor`, op.location, [note]);
  }
  return stored;
}
