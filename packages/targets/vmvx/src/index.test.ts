import { flowDialect } from '@weft/dialect-flow';
import { standardDialects } from '@weft/dialect-standard';
import { Options, parse, symbolNameOf, verify } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { vmvxPlugin } from './index.ts';

const T = 'tensor<4xf32>';
const dialects = [...standardDialects, flowDialect];
const executable = (name: string): string => `
  flow.executable private @${name} {
    builtin.module {
      func.func @${name}(%x: ${T}) -> ${T} {
        %y = math.${name} %x : ${T}
        return %y : ${T}
      }
    }
  }`;

test('the code holds each dispatched executable once, and nothing else', async () => {
  const source = `${['sin', 'cos', 'exp'].map(executable).join('')}
    func.func @main(%x: ${T}) -> ${T} {
      %0 = flow.dispatch @exp::@exp(%x) : (${T}) -> ${T}
      %1 = flow.dispatch @sin::@sin(%0) : (${T}) -> ${T}
      %2 = flow.dispatch @exp::@exp(%1) : (${T}) -> ${T}
      return %2 : ${T}
    }`;
  const dumped = new Map<string, string>();
  const program = await vmvxPlugin.targets?.[0].compile(parse(source, dialects), {
    options: new Options([]),
    strict: false,
    report: () => undefined,
    dumpSource: (name, text) => dumped.set(name, text),
  });

  const code = parse(new TextDecoder().decode(program?.code[0].bytes), dialects);
  verify(code);
  expect(code.body.operations.map(symbolNameOf)).toEqual(['exp', 'sin']);
  expect(program?.kernels).toEqual([{ name: 'exp' }, { name: 'sin' }]);
  expect(program?.functions.map(({ name }) => name)).toEqual(['main']);
  expect(dumped.get('sin.mlir')).toContain('math.sin');
});
