import { describe, expect, it } from 'vitest';
import { check, main } from '../../test/programs.ts';
import { inline } from './inline.ts';
import { stripAssertions } from './strip-assertions.ts';
import { verifyAbi } from './verify-abi.ts';
import { verifyInputLegality } from './verify-input-legality.ts';

const T = 'tensor<4xf32>';
const call = (result, callee, argument) => `%${result} = func.call @${callee}(%${argument}) : (${T}) -> ${T}`;
const callee = (name, body) => `func.func private @${name}(%x: ${T}) -> ${T} { ${body} return %y : ${T} }`;

describe('iree-verify-input-legality', () => {
  it('lists every op that is left, and suggests a spelling', async () => {
    const ops = ['%s = "mine.op"(%x)', '%t = "mine.op"(%x)', '%y = "math.tanhh"(%x)'].map(
      (op) => `${op} : (${T}) -> ${T}`,
    );
    await expect(check([verifyInputLegality], main('x: 4', 'y: 4', ...ops))).rejects.toThrow(
      /2 operations are not supported\n {2}mine.op \(2 uses.*\n {2}math.tanhh \(1 use.*\n.*did you mean math.tanh/,
    );
  });

  it('refuses an element type that kernels lack', async () => {
    const source = 'func.func @main(%x: tensor<4xi3>) { return }';
    await expect(check([verifyInputLegality], source)).rejects.toThrow('the type tensor<4xi3> is not supported');
  });
});

describe('weft-verify-abi', () => {
  it.each([
    ['func.func private @main() { return }', 'no public function'],
    ['func.func @main(%x: f32) { return }', "@main is public, so it can't take or return f32"],
  ])('refuses %s', async (source, message) => {
    await expect(check([verifyAbi], source)).rejects.toThrow(message);
  });
});

describe('inline', () => {
  it('inlines calls within calls, and drops the callees', async () => {
    const source = [
      main('x: 4', 'y: 4', call('t', 'outer', 'x'), call('y', 'inner', 't')),
      callee('outer', call('y', 'inner', 'x')),
      callee('inner', `%y = arith.mulf %x, %x : ${T}`),
    ].join('\n');
    await check(
      [inline],
      source,
      `
      CHECK: [[T:%\\d+]] = arith.mulf %arg0, %arg0
      CHECK-NEXT: arith.mulf [[T]], [[T]]
      CHECK-NOT: func.func`,
    );
  });

  it('refuses recursion', async () => {
    const source = main('x: 4', 'y: 4', call('y', 'again', 'x')) + callee('again', call('y', 'again', 'x'));
    await expect(check([inline], source)).rejects.toThrow('@again calls itself');
  });
});

describe('iree-util-strip-debug-ops', () => {
  it('erases the assertions of functions and initializers', async () => {
    const assertion = '%holds = arith.constant true\ncf.assert %holds, "holds"';
    const source = `util.initializer {\n${assertion}\nutil.return\n}\n${main('x: 4', 'x: 4', assertion)}`;
    await check([stripAssertions], source, 'CHECK-NOT: cf.assert');
  });
});
