import { describe, it } from 'vitest';
import { check, generic, main } from '../test/programs.ts';
import { canonicalize, cse, symbolDce } from './cleanup.ts';

describe('canonicalize', () => {
  it('fills a large splat at run time, in the shape that is used', async () => {
    const source = main(
      '',
      'y: 10x10',
      `
      %flat = arith.constant dense<2.0> : tensor<100xf32>
      %y = flow.tensor.reshape %flat : tensor<100xf32> -> tensor<10x10xf32>`,
    );
    await check([canonicalize], source, 'CHECK: linalg.fill {{.*}} -> tensor<10x10xf32>\nCHECK-NOT: reshape');
  });

  it('drops a copy, but not a transpose', async () => {
    await check(
      [canonicalize],
      main('x: 3x3', 'y: 3x3', generic('y', 'ij->ij', 'x: 3x3', '3x3', [])),
      'CHECK: func.return %arg0',
    );
    await check(
      [canonicalize],
      main('x: 3x3', 'y: 3x3', generic('y', 'ji->ij', 'x: 3x3', '3x3', [])),
      'CHECK: linalg.generic',
    );
  });

  it('computes nothing for a result with no elements', async () => {
    await check(
      [canonicalize],
      main('x: 0', 'y: 0', generic('y', 'i->i', 'x: 0', '0', ['math.exp %a'])),
      'CHECK-NOT: linalg.generic',
    );
  });
});

it('cse merges equal generics, and no others', async () => {
  const unary = (name, op) => generic(name, 'i->i', 'x: 4', '4', [`${op} %a`]);
  const source = main(
    'x: 4',
    'p: 4, q: 4, r: 4',
    unary('p', 'math.exp'),
    unary('q', 'math.exp'),
    unary('r', 'math.sin'),
  );
  await check(
    [cse],
    source,
    `
    CHECK: [[P:%\\d+]] = linalg.generic
    CHECK: [[R:%\\d+]] = linalg.generic
    CHECK: func.return [[P]], [[P]], [[R]]`,
  );
});

it('symbol-dce erases what no public symbol reaches', async () => {
  const source = `${main('x: 4', 'x: 4')} func.func private @unused() { return } func.func @exported() { return }`;
  await check([symbolDce], source, 'CHECK-NOT: @unused\nCHECK: @exported');
});
