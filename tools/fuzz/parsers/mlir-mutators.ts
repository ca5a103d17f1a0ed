// Mutators that know MLIR's syntax. Those that change every occurrence of a thing tend to keep the types in agreement.
import { BYTE_MUTATORS, oneOf } from './byte-mutators.ts';
import type { Mutator } from './format.ts';
import {
  changeNumber,
  mutatedNumber,
  onText,
  pickMatch,
  replaceOne,
  swapping,
  TEXT_MUTATORS,
} from './text-mutators.ts';

const SHAPED_TYPE = /(?:tensor|!torch\.vtensor)<[^<>]*(?:<[^<>]*>)?>/g;
const ELEMENT_TYPE = /(?<=[x<, ])(?:[su]?i\d+|b?f\d\w*|index|complex<\w+>)\b/g;
const SIZE = /(?<=[<x[,])(?:\d+|\?)(?=[x,\]])/g;
const OP_NAME = /(?<== "?)[a-z_]+\.[\w.]+|(?<="onnx\.)\w+/g;
const LIST = /\[[^[\]\n]*\]|array<[^>]*>/g;
const ELEMENT_TYPES = 'i1 i4 i7 ui8 si32 i64 i128 f16 bf16 f64 f80 f8E4M3FN index complex<f32> complex<i8> none'.split(
  ' ',
);

const changeEverySize = onText((text, random) => {
  const size = pickMatch(text, SIZE, random);
  const replacement = random.pick(['?', '0', '1', mutatedNumber(size, random), mutatedNumber(size, random)]);
  return text.replace(SIZE, (each) => (each === size ? replacement : each));
});

const changeEveryElementType = onText((text, random) => {
  const [type, replacement] = [pickMatch(text, ELEMENT_TYPE, random), random.pick(ELEMENT_TYPES)];
  return text.replace(ELEMENT_TYPE, (each) => (each === type ? replacement : each));
});

const changeEveryType = onText((text, random, other) => {
  const type = pickMatch(text, SHAPED_TYPE, random);
  const replacement = random.pick([
    pickMatch(random.pick([text, other]), SHAPED_TYPE, random),
    type.replace(/(?:\d+|\?)[x,]/, (size) => size.repeat(random.pick([0, 2, 12, 70]))),
    type.replace(/<(?:[\d?]+x)*(?!\[)/, '<*x').replace(/\[.*\]/, '*'),
    pickMatch(type, ELEMENT_TYPE, random),
  ]);
  return type ? text.replaceAll(type, replacement) : text;
});

const changeOperand = onText((text, random) =>
  replaceOne(text, /(?<!^ *)%\w+(?![\w:]| =)/gm, random, () => pickMatch(text, /%\w+/g, random)),
);

const changeAttributeValue = onText((text, random) =>
  replaceOne(text, /(?<== \[?|dense<|constant\.\w+ |, )-?\d[\d.]*(?![\dx])/g, random, (number) =>
    mutatedNumber(number, random),
  ),
);

const changeList = onText((text, random) =>
  replaceOne(text, LIST, random, (list) =>
    random.pick([list.replace(/(?<=\[).*(?=\])|:.*(?=>)/, ''), list.replace(/[^[\]:>]+(?=[\]>]$)/, '$&, $&')]),
  ),
);

const dropAttribute = onText((text, random) =>
  replaceOne(text, /[\w.]+ = (?:\[[^\]]*\]|[^,{}<\n]*(?:<[^>]*>[^,{}\n]*)?)(?:, |(?=[}>]))/g, random, () => ''),
);

export const MLIR_MUTATORS: readonly Mutator[] = [
  oneOf(BYTE_MUTATORS),
  oneOf(TEXT_MUTATORS),
  oneOf(TEXT_MUTATORS),
  changeNumber,
  changeEverySize,
  changeEverySize,
  changeEveryElementType,
  changeEveryType,
  changeOperand,
  changeAttributeValue,
  changeAttributeValue,
  changeList,
  dropAttribute,
  swapping(OP_NAME),
  oneOf([swapping(LIST), swapping(/@\w+/g), swapping(/\bd\d\b/g), swapping(/affine_map<.*?\)>/g), swapping(/"\w*"/g)]),
];
