// Branches and loops. A tensor crosses their edges as a buffer and its dynamic sizes.

import { scf } from '@weft/dialect-standard';
import type { Block } from '@weft/ir-core';
import type { HostBlock } from '@weft/module-format';
import type { Rule, Rules, Translation } from './translation.ts';

function translateBlock(translation: Translation, block: Block | undefined): HostBlock {
  return translation.builder.block(() => translation.pass(block ? translation.translate(block).operands : []));
}

const branch: Rule = (op, translation) => {
  const condition = translation.number(scf.ifOp.read(op).condition);
  const [ifTrue, ifFalse] = op.regions.map(({ blocks }) => translateBlock(translation, blocks.at(0)));
  translation.builder.emit({ op: 'if', condition, ifTrue, ifFalse, results: translation.declare(op.results) });
};

const countedLoop: Rule = (op, translation) => {
  const fields = scf.forOp.read(op);
  const [lower, upper, step] = translation.numbers([fields.lower, fields.upper, fields.step]);
  const initial = translation.pass(fields.initial);
  const [induction, ...carried] = op.body.arguments;
  const [counter] = translation.declare([induction]).numbers;
  const results = translation.declare(op.results, carried);
  const loop = translateBlock(translation, op.body);
  translation.builder.emit({ op: 'for', counter, lower, upper, step, initial, loop, results });
};

const whileLoop: Rule = (op, translation) => {
  const [first, second] = op.regions.map(({ entry }) => entry);
  const test = scf.condition.read(first.terminator);
  const initial = translation.pass(op.operands);
  const carried = translation.declare(first.arguments);
  const results = translation.declare(op.results, second.arguments);
  const before = translation.builder.block(() => {
    translation.translate(first);
    return translation.pass(test.forwarded);
  });
  const condition = translation.number(test.condition);
  const after = translateBlock(translation, second);
  translation.builder.emit({ op: 'while', initial, carried, before, condition, after, results });
};

export const controlFlowRules: Rules = [
  [scf.ifOp, branch],
  [scf.forOp, countedLoop],
  [scf.whileOp, whileLoop],
];
