import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { Options, parse, type TargetContext } from '@weft/ir-core';
import { DispatchWriter } from '@weft/kernel-tests';
import { expect, test } from 'vitest';
import { wasmTarget } from './target.ts';

const T = 'tensor<9x37xf32>';

async function compile(op: string, context: Partial<TargetContext> = {}) {
  const d = new DispatchWriter({ m: 9, n: 37 }, []);
  const source = `${d.finish([d.map('m n', 'f32', [d.input('m n')], `%y = ${op} %a : f32`)])}
    func.func @main(%x: ${T}) -> ${T} {
      %y = flow.dispatch @kernel::@kernel(%x) : (${T}) -> ${T}
      return %y : ${T}
    }`;
  const module = parse(source, [...standardDialects, ...linalgDialects, flowDialect]);
  return wasmTarget.compile(module, { options: new Options([]), strict: false, report: () => undefined, ...context });
}

test('relaxed code comes first, unless it is forbidden or would be the same', async () => {
  const programs = [await compile('math.exp'), await compile('math.exp', { strict: true }), await compile('math.absf')];
  expect(programs.map(({ code }) => code.map(({ features }) => features.join('+')))).toEqual([
    ['simd+relaxed-simd', 'simd'],
    ['simd'],
    ['simd'],
  ]);
  expect(programs[1].code[0]).toEqual(programs[0].code[1]);
});

test('the output does not depend on what was compiled before', async () => {
  const first = await compile('math.tanh');
  await compile('math.sin');
  expect(await compile('math.tanh')).toEqual(first);
});

test("a kernel's source names its template", async () => {
  const sources = new Map<string, string>();
  await compile('math.exp', { dumpSource: (name, text) => sources.set(name, text) });
  expect(sources.get('kernel.kernel')).toMatch(/^\/\/ pointwise\n[^]* = exp /);
});
