// Moves weights out of the module. It runs before anything has transposed or packed them, so they keep their layout.
import { flowTensor } from '@weft/dialect-flow';
import { arith, denseValueOf } from '@weft/dialect-standard';
import { parameterSpecOf, util } from '@weft/dialect-util';
import { Builder, byteWidth, defineOption, elementCount, originName } from '@weft/ir-core';
import { removeDeadCode, removeDeadSymbols, SymbolTable } from '@weft/ir-core';
import type { DenseElements, Operation, Pass, TensorType } from '@weft/ir-core';
import { isElementType, tensorFromBytes, type Tensor } from '@weft/module-format';
import { hostOps } from '../host-blocks.ts';

export const minimumExportSize = defineOption({
  name: 'iree-parameter-export-minimum-size',
  kind: 'integer',
  default: 32,
  help: 'The fewest bytes in a constant that --iree-parameter-export moves out.',
});

/** Puts the weights in `exported`, by key, and leaves parameters of `scope` in their place. */
export function exportParameters(scope: string, exported: Map<string, Tensor>): Pass {
  return {
    name: 'iree-io-export-parameters',
    summary: 'Replaces weights by external parameters.',
    isModuleWide: true,
    options: [minimumExportSize],
    run(module, { options }) {
      const isLarge = ({ type }: DenseElements): boolean =>
        elementCount(type) * byteWidth(type.element) >= options.get(minimumExportSize);
      removeDeadCode(module);
      removeDeadSymbols(module);
      const globals = module.body.operations.filter((op) => util.global.is(op));
      // A declared global is a weight whatever its size, unless it is state that starts blank.
      const declared = globals.filter((op) => {
        const { initial_value: value, is_mutable } = util.global.read(op);
        if (value?.kind !== 'dense' || (is_mutable && value.isSplat)) return false;
        return isLarge(value) || !options.isSet(minimumExportSize);
      });
      const outlined = outlineConstants(module, (value) => !value.isSplat && isLarge(value));

      const keys = new Set(globals.map(parameterSpecOf).flatMap((spec) => (spec?.scope === scope ? [spec.key] : [])));
      for (const op of [...declared, ...outlined]) {
        const { sym_name, initial_value: value } = util.global.read(op);
        const type = value?.kind === 'dense' ? value.type.element.text : '';
        if (value?.kind !== 'dense' || !isElementType(type)) continue;
        const stem = originName(op.location) ?? sym_name;
        let key = stem;
        for (let suffix = 1; keys.has(key); suffix++) key = `${stem}_${suffix}`;
        keys.add(key);
        exported.set(key, tensorFromBytes(type, value.type.shape, value.expand()));
        util.global.update(op, { initial_value: { kind: 'parameter', scope, key, type: value.type } });
      }
    },
  };
}

/** Gives the new globals, each with the location of its constant. Views of the same bytes share one. */
function outlineConstants(module: Operation, isWanted: (value: DenseElements) => boolean): Operation[] {
  const symbols = new SymbolTable(module);
  const start = module.body.first;
  const globals: Operation[] = [];
  const byContents = new Map<Uint8Array, { global: string; type: TensorType }>();
  for (const op of hostOps(module).filter((each) => arith.constant.is(each))) {
    const value = denseValueOf(op.result);
    if (!value || !isWanted(value)) continue;
    let home = byContents.get(value.bytes);
    if (home?.type.element !== value.type.element) {
      home = { global: symbols.freshName('constant'), type: value.type };
      const fields = {
        sym_name: home.global,
        sym_visibility: 'private',
        type: value.type,
        initial_value: value,
      } as const;
      globals.push(util.global.build(new Builder(module.body, op.location, start), fields));
      byContents.set(value.bytes, home);
    }
    const builder = Builder.before(op);
    const source = util.load.build(builder, home, { resultTypes: [home.type] }).result;
    const parts = { resultTypes: [value.type] };
    op.replaceWith(home.type === value.type ? [source] : flowTensor.reshape.build(builder, { source }, parts).results);
  }
  return globals;
}
