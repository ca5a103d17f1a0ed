// Highlighting by tokens, for MLIR and for the languages of kernels.
import { StreamLanguage } from '@codemirror/language';

/** The first pattern that matches gives a token its tag. */
type Rules = readonly (readonly [RegExp, string | null])[];

const COMMON: Rules = [
  [/^\/\/.*/, 'comment'],
  [/^"[^"\\]*(?:\\.[^"\\]*)*"?/, 'string'],
  [/^%[\w$.-]+(#\d+)?/, 'variableName'],
];
const NUMBER = /^(0x[\da-f.]+(p[+-]?\d+)?|\d+\.?\d*(e[+-]?\d+)?)[fuhil]*/i;

const MLIR: Rules = [
  ...COMMON,
  [/^@[\w$.]+/, 'labelName'],
  [/^[#^][\w$.]+/, 'meta'],
  [/^(![\w$.]+|((\d+|\?)x)*([su]?i\d+|b?f\d+\w*|index)\b|(tensor|vector|memref|complex|tuple)(?=<))/, 'typeName'],
  [NUMBER, 'number'],
  [/^(true|false)\b/, 'number'],
  [/^([a-z_]\w*(\.\w+)+|(module|return|call)\b)/i, 'keyword'],
];

/** C, CUDA, WGSL, SPIR-V's assembly and the kernel IR are near enough to share their rules. */
const KERNEL: Rules = [
  ...COMMON,
  [/^([#@]\w+|__\w+__)/, 'meta'],
  [/^Op[A-Z]\w*/, 'keyword'],
  [
    /^(if|else|for|to|step|while|loop|do|break|continue|continuing|switch|case|default|return|yield|fn|function|let|var|const|override|enable|struct|typedef|static|extern|inline|restrict)\b/,
    'keyword',
  ],
  [
    /^([iuf]\d+(x\d+)?|vec\d\w?|u?int\w*_t|bool|void|char|int|long|float|double|unsigned|array|atomic|ptr|pointer)\b/,
    'typeName',
  ],
  [NUMBER, 'number'],
  [/^[a-z_]\w*(?=\()/i, 'labelName'],
];

function languageOf(name: string, rules: Rules) {
  return StreamLanguage.define({
    name,
    languageData: { commentTokens: { line: '//' } },
    token(stream) {
      if (stream.eatSpace()) return null;
      for (const [pattern, tag] of rules) if (stream.match(pattern)) return tag;
      if (!stream.eatWhile(/\w/)) stream.next();
      return null;
    },
  });
}

export const LANGUAGES = { mlir: languageOf('mlir', MLIR), kernel: languageOf('kernel', KERNEL) };
