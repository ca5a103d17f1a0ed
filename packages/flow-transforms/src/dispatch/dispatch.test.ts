import { describe, expect, it } from 'vitest';
import { check, count, generic, main, MULTIPLY_ADD, SUM } from '../../test/programs.ts';
import { convertToFlowAfter, convertToFlowBefore } from './convert-to-flow.ts';
import { deduplicateExecutables } from './deduplicate-executables.ts';
import { formDispatchRegions } from './form-dispatch-regions.ts';
import { outlineDispatchRegions } from './outline-dispatch-regions.ts';

const formation = [convertToFlowBefore, formDispatchRegions({ maxBindings: Infinity }), convertToFlowAfter];
const outlining = [...formation, outlineDispatchRegions];
const regionsOf = async (source) => count(await check(formation, source, 'CHECK: func.return'), 'flow.dispatch.region');
const unary = (name, input, shape, op = 'math.exp') =>
  generic(name, 'ij->ij', `${input}: ${shape}`, shape, [`${op} %a`]);
const product = (name, lhs) => generic(name, 'ik,kj->ij', `${lhs}: 4x3, w: 3x3`, '4x3', MULTIPLY_ADD);

describe('conversion to flow', () => {
  const slice = (offsets, sizes, shape) =>
    main(
      'x: 4x6',
      `y: ${shape}`,
      `%y = tensor.extract_slice %x[${offsets}] [${sizes}] [1, 1] : tensor<4x6xf32> to tensor<${shape}xf32>`,
    );

  it('makes a contiguous slice a view, and copies any other', async () => {
    await check(formation, slice('1, 0', '2, 6', '2x6'), 'CHECK: flow.tensor.slice\nCHECK-NOT: flow.dispatch');
    await check(formation, slice('1, 2', '1, 3', '3'), 'CHECK: flow.tensor.slice\nCHECK-NOT: flow.dispatch');
    await check(
      formation,
      slice('1, 2', '2, 3', '2x3'),
      'CHECK: flow.dispatch.region\nCHECK-NEXT: tensor.extract_slice',
    );
  });

  it('merges a chain of strided slices', async () => {
    const source = main(
      'x: 4x9',
      'z: 2x2',
      '%y = tensor.extract_slice %x[1, 1] [3, 4] [1, 2] : tensor<4x9xf32> to tensor<3x4xf32>',
      '%z = tensor.extract_slice %y[0, 1] [2, 2] [2, 2] : tensor<3x4xf32> to tensor<2x2xf32>',
    );
    await check(formation, source, 'CHECK: tensor.extract_slice %arg0[1, 3] [2, 2] [2, 4]\nCHECK-NOT: extract_slice');
  });

  it('moves a long chain of views ahead of the region that needs it', async () => {
    const views = Array.from({ length: 9000 }, (_, at) => {
      const [from, to] = at % 2 ? ['12', '4x3'] : ['4x3', '12'];
      return `%v${at + 1} = flow.tensor.reshape %v${at} : tensor<${from}xf32> -> tensor<${to}xf32>`;
    });
    const sum = generic('y', 'ij,ij->ij', 'p: 4x3, v9000: 4x3', '4x3', ['arith.addf %a, %b']);
    expect(await regionsOf(main('v0: 4x3, w: 3x3', 'y: 4x3', product('p', 'v0'), views.join('\n'), sum))).toBe(1);
  });

  it('reads an element in the kernel that needs it, with no read-back', async () => {
    const source = main(
      'x: , z: 4',
      'y: 4',
      '%scale = tensor.extract %x[] : tensor<f32>',
      generic('y', 'i->i', 'z: 4', '4', ['arith.mulf %a, %scale']),
    );
    await check(formation, source, 'CHECK-NOT: flow.tensor.load\nCHECK: linalg.generic\nCHECK: tensor.extract %arg0');
  });

  it('reads back a condition', async () => {
    const source = `func.func @main(%x: tensor<i32>) -> tensor<i32> {
      %value = tensor.extract %x[] : tensor<i32>
      %zero = arith.constant 0 : i32
      %isNegative = arith.cmpi slt, %value, %zero : i32
      cf.assert %isNegative, "must be negative"
      return %x : tensor<i32>
    }`;
    await check(formation, source, 'CHECK: flow.tensor.load %arg0');
  });
});

describe('iree-flow-form-dispatch-regions', () => {
  it('joins an epilogue to its contraction, but not the next contraction', async () => {
    expect(await regionsOf(main('x: 4x3, w: 3x3', 'y: 4x3', product('p', 'x'), unary('y', 'p', '4x3')))).toBe(1);
    expect(await regionsOf(main('x: 4x3, w: 3x3', 'y: 4x3', product('p', 'x'), product('y', 'p')))).toBe(2);
  });

  it('joins reductions along a row with the work between them', async () => {
    const source = main(
      'x: 4x3',
      'y: 4x3',
      generic('total', 'ij->i', 'x: 4x3', '4', SUM),
      generic('centred', 'ij,i->ij', 'x: 4x3, total: 4', '4x3', ['arith.subf %a, %b']),
      generic('spread', 'ij->i', 'centred: 4x3', '4', ['math.absf %a', 'arith.addf %sum, %0']),
      generic('y', 'ij,i->ij', 'centred: 4x3, spread: 4', '4x3', ['arith.divf %a, %b']),
    );
    expect(await regionsOf(source)).toBe(1);
  });

  it("keeps apart a reader of other rows' results", async () => {
    const source = main(
      'x: 3x3',
      'y: 3x3',
      generic('total', 'ij->i', 'x: 3x3', '3', SUM),
      generic('y', 'ij,j->ij', 'x: 3x3, total: 3', '3x3', ['arith.subf %a, %b']),
    );
    expect(await regionsOf(source)).toBe(2);
  });

  it('forms no cycle through another region', async () => {
    const source = main(
      'x: 4x3, w: 3x3',
      'y: 4x3',
      unary('e', 'x', '4x3'),
      product('p', 'e'),
      generic('y', 'ij,ij->ij', 'e: 4x3, p: 4x3', '4x3', ['arith.addf %a, %b']),
    );
    await check(
      formation,
      source,
      `
      CHECK: flow.dispatch.region
      CHECK: math.exp
      CHECK: flow.dispatch.region
      CHECK: "reduction"
      CHECK-NOT: flow.dispatch.region`,
    );
  });

  it('lets a producer write into the destination, unless it reads it', async () => {
    const update = (from) =>
      main(
        'x: 4x6, z: 4x6',
        'y: 4x6',
        `%part = tensor.extract_slice %${from}[0, 0] [4, 3] [1, 1] : tensor<4x6xf32> to tensor<4x3xf32>`,
        unary('e', 'part', '4x3'),
        '%y = tensor.insert_slice %e into %x[0, 1] [4, 3] [1, 1] : tensor<4x3xf32> into tensor<4x6xf32>',
      );
    expect([await regionsOf(update('z')), await regionsOf(update('x'))]).toEqual([1, 2]);
  });
});

describe('iree-flow-outline-dispatch-regions', () => {
  it('passes each distinct dynamic size once', async () => {
    const source = main(
      'x: ?x3',
      'y: ?x3',
      '%axis = arith.constant 0 : index\n%n = tensor.dim %x, %axis : tensor<?x3xf32>',
      generic('y', 'ij->ij', 'x: ?x3', '?x3', ['math.exp %a'], '%n'),
    );
    await check(
      outlining,
      source,
      `
      CHECK: flow.executable private @main_dispatch_0
      CHECK: (%arg0: tensor<?x3xf32>, %arg1: index) -> tensor<?x3xf32>
      CHECK-NEXT: flow.tensor.tie_shape %arg0 : tensor<?x3xf32>{%arg1}
      CHECK: flow.dispatch @main_dispatch_0::@main_dispatch_0(%arg0, [[N:%\\d+]])
      CHECK-SAME: -> tensor<?x3xf32>{`,
    );
  });

  it('binds a tensor twice where a kernel both reads and updates it', async () => {
    const source = main(
      'x: 4x6',
      'y: 4x6',
      `
      %part = tensor.extract_slice %x[0, 0] [4, 3] [1, 1] : tensor<4x6xf32> to tensor<4x3xf32>
      %y = tensor.insert_slice %part into %x[0, 1] [4, 3] [1, 1] : tensor<4x3xf32> into tensor<4x6xf32>`,
    );
    await check(
      outlining,
      source,
      'CHECK: tensor.insert_slice %0 into %arg1\nCHECK: flow.dispatch {{.*}}(%arg0, %arg0)',
    );
  });
});

it('iree-flow-deduplicate-executables keeps one of each kernel', async () => {
  const source = main(
    'x: 4x3, w: 3x3',
    'y: 4x3',
    product('p', 'x'),
    product('q', 'p'),
    product('r', 'q'),
    unary('y', 'r', '4x3'),
  );
  const output = await check([...outlining, deduplicateExecutables], source, 'CHECK: flow.dispatch');
  expect([count(output, 'flow.executable'), count(output, 'flow.dispatch')]).toEqual([2, 3]);
});
