// What each pass of linalg input writes, and what it refuses. The API's tests run the results.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { CompileError, InternalError, Options, parse, runPasses, verify, type Diagnostic } from '@weft/ir-core';
import { checkPasses } from '@weft/ir-core/testing';
import { expect, it } from 'vitest';
import { inputConversionPasses, inputConversionPipeline, inputDialects } from './index.ts';

const dialects = [...standardDialects, ...linalgDialects, utilDialect, flowDialect, ...inputDialects];

function checks(name: string, source: string): void {
  it(name, () =>
    checkPasses(
      source,
      dialects,
      inputConversionPasses.filter((pass) => pass.name === name),
    ),
  );
}

checks(
  'weft-lower-constants',
  `func.func @f() -> (index, tensor<?x2xi8>) {
    // CHECK: [[N:%\\w+]] = arith.constant 3 : index
    // CHECK-NEXT: util.optimization_barrier [[N]]
    %0 = util.unfoldable_constant 3 : index
    // CHECK: [[SIZE:%\\w+]] = arith.constant 4 : index
    // CHECK-NEXT: [[HIDDEN:%\\w+]] = util.optimization_barrier [[SIZE]]
    // CHECK: flow.tensor.reshape {{.*}} -> tensor<?x2xi8>{[[HIDDEN]]}
    %1 = flow.tensor.dynamic_constant dense<1> : tensor<4x2xi8> -> tensor<?x2xi8>
    return %0, %1 : index, tensor<?x2xi8>
  }`,
);

checks(
  'lift-cf-to-scf',
  `func.func @f(%x: i32) -> i32 {
    // CHECK: [[LOOP:%\\w+]]:{{\\d}} = scf.while
    // CHECK: "some.test"
    // CHECK: scf.if
    // CHECK-NEXT: "some.step"
    // CHECK: scf.condition
    // CHECK: "some.end"([[LOOP]]#
    // CHECK-NOT: ^bb{{[1-9]}}
    cf.br ^head(%x : i32)
  ^head(%y: i32):
    %0 = "some.test"(%y) : (i32) -> i1
    "cf.cond_br"(%0)[^body, ^end] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^body:
    %1 = "some.step"(%y) : (i32) -> i32
    cf.br ^head(%1 : i32)
  ^end:
    %2 = "some.end"(%y) : (i32) -> i32
    return %2 : i32
  }`,
);

checks(
  'weft-unwrap-hal',
  `// CHECK: func.func private @f$async(%arg0: tensor<?xf32>) -> tensor<?xf32>
  // CHECK-NOT: hal.
  util.func public @f$async(%view: !hal.buffer_view, %wait: !hal.fence, %signal: !hal.fence) -> !hal.buffer_view {
    %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
    %0 = hal.tensor.import wait(%wait) => %view "x" : !hal.buffer_view -> tensor<?xf32>{%n}
    %1 = hal.tensor.barrier join(%0 : tensor<?xf32>) => %signal : !hal.fence
    %2 = hal.tensor.export %1 : tensor<?xf32>{%n} -> !hal.buffer_view
    util.return %2 : !hal.buffer_view
  }
  // CHECK: func.func public @f(%arg0: tensor<?xf32>) -> tensor<?xf32>
  // CHECK-NEXT: func.call @f$async(%arg0)
  util.func public @f(%view: !hal.buffer_view) -> !hal.buffer_view {
    %none = util.null : !hal.fence
    %c0 = arith.constant 0 : index
    %forever = arith.constant -1 : i32
    %device = hal.devices.get %c0 : !hal.device
    %done = hal.fence.create device(%device : !hal.device) flags("None") : !hal.fence
    %0 = util.call @f$async(%view, %none, %done) : (!hal.buffer_view, !hal.fence, !hal.fence) -> !hal.buffer_view
    %status = hal.fence.await until([%done]) timeout_millis(%forever) flags("None") : i32
    util.return %0 : !hal.buffer_view
  }`,
);

checks(
  'weft-strip-signedness',
  `// CHECK: @g = dense<-56> : tensor<2xi8>
  util.global @g = dense<200> : tensor<2xui8>
  // CHECK: @f(%arg0: tensor<2xi8> {weft.element_type = ui8}) -> tensor<2xi8>
  // CHECK-NEXT: return %arg0
  func.func @f(%x: tensor<2xui8>) -> tensor<2xsi8> {
    %0 = builtin.unrealized_conversion_cast %x : tensor<2xui8> to tensor<2xsi8>
    return %0 : tensor<2xsi8>
  }`,
);

checks(
  'linalg-generalize-named-ops',
  `// CHECK: (d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)
  func.func @f(%x: tensor<1x5x4xi8>, %w: tensor<3x4xi8>, %y: tensor<1x2x4xi32>) -> tensor<1x2x4xi32> {
    // CHECK: iterator_types = ["parallel", "parallel", "parallel", "reduction"]
    // CHECK: arith.extsi
    // CHECK: arith.muli
    // CHECK-NEXT: arith.addi
    %0 = linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : vector<1xi64>}
      ins(%x, %w : tensor<1x5x4xi8>, tensor<3x4xi8>) outs(%y : tensor<1x2x4xi32>) -> tensor<1x2x4xi32>
    return %0 : tensor<1x2x4xi32>
  }`,
);

checks(
  'weft-lower-regions',
  `func.func @f(%n: index, %a: i32, %b: i32) -> i32 {
    // CHECK: arith.constant 7 : index
    // CHECK: scf.if
    // CHECK-NEXT: scf.yield %arg1
    // CHECK: scf.yield %arg2
    %0 = scf.index_switch %n -> i32 case 7 { scf.yield %a : i32 } default {
      %1 = scf.execute_region -> i32 { scf.yield %b : i32 }
      scf.yield %1 : i32
    }
    return %0 : i32
  }`,
);

const mapping = (body: string): string => `func.func @f(%x: tensor<4xf32>, %p: i1, %n: index) -> tensor<4xf32> {
  %0 = linalg.map ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) (%a: f32) { ${body} }
  return %0 : tensor<4xf32>
}`;

checks(
  'weft-flatten-bodies',
  mapping(`
    // CHECK: [[NEGATED:%\\w+]] = arith.negf [[A:%\\w+]]
    // CHECK-NEXT: arith.select %arg1, [[NEGATED]], [[A]]
    %1 = scf.if %p -> f32 { %2 = arith.negf %a : f32 scf.yield %2 : f32 } else { scf.yield %a : f32 }
    linalg.yield %1 : f32`),
);

checks(
  'weft-split-complex',
  `// CHECK: @f(%arg0: tensor<3x2xf32> {weft.element_type = complex<f32>}) -> f32
  func.func @f(%x: tensor<3xcomplex<f32>>) -> f32 {
    %c1 = arith.constant 1 : index
    // CHECK: tensor.extract {{.*}} : tensor<3xf32>
    // CHECK-NEXT: [[IMAG:%\\w+]] = tensor.extract {{.*}} : tensor<3xf32>
    // CHECK-NEXT: arith.negf [[IMAG]]
    %0 = tensor.extract %x[%c1] : tensor<3xcomplex<f32>>
    %1 = complex.conj %0 : complex<f32>
    %2 = complex.im %1 : complex<f32>
    return %2 : f32
  }`,
);

checks(
  'weft-expand-scalar-functions',
  `func.func @f(%n: index, %x: f32) -> (index, i1) {
    // CHECK: arith.floordivsi %arg0
    // CHECK: arith.cmpf une, %arg1, %arg1
    %0 = affine.apply affine_map<(i) -> (i floordiv 4)>(%n)
    %1 = math.isnan %x : f32
    return %0, %1 : index, i1
  }`,
);

const nest = (maps: string, outputs: string, body: string): string => `
  func.func @f(%x: tensor<?x4xf32>, %y: tensor<?x1xf32>, %z: tensor<?x4xf32>) {
    %0:${outputs.split(',').length} = linalg.generic {iterator_types = ["parallel", "reduction"],
      indexing_maps = [${`i, j;${maps}`.split(';').map((map) => `affine_map<(i, j) -> (${map})>`)}]}
      ins(%x : tensor<?x4xf32>) outs(${outputs} : ${outputs.replace('%y', 'tensor<?x1xf32>').replace('%z', 'tensor<?x4xf32>')}) { ${body} }
      -> (${outputs.replace('%y', 'tensor<?x1xf32>').replace('%z', 'tensor<?x4xf32>')})
    return
  }`;
const SUM = '^bb0(%a: f32, %b: f32): %1 = arith.addf %a, %b : f32 linalg.yield %1 : f32';

checks(
  'weft-normalize-generics',
  `// CHECK: (d0, d1) -> (d0)
  // CHECK: linalg.generic {{.*}} outs({{%\\w+}} : tensor<?xf32>)
  // CHECK: flow.tensor.reshape {{.*}} -> tensor<?x1xf32>
  ${nest('i, 0', '%y', SUM)}`,
);

checks(
  'weft-check-dynamic-sizes',
  `// CHECK: axis 0 of operand 0 has size {0}, but its loop has {1} steps
  // CHECK-NOT: weft.assert
  // CHECK: linalg.generic
  ${nest('i, j', '%z', SUM)}`,
);

checks(
  'weft-make-sorts-strict',
  `func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
    // CHECK: arith.cmpi sle, [[A:%\\w+]], [[B:%\\w+]]
    // CHECK-NEXT: arith.cmpi sle, [[B]], [[A]]
    // CHECK: arith.andi
    %0 = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
    ^bb0(%a: i32, %b: i32): %1 = arith.cmpi sle, %a, %b : i32 iree_linalg_ext.yield %1 : i1 } -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }`,
);

checks(
  'weft-expand-tensor-ops',
  `func.func @f(%x: tensor<?x6xf32>) -> tensor<?x?xf32> {
    // The shape is known, so nothing is read back or checked.
    // CHECK-NOT: {{tensor.extract|weft.assert}}
    // CHECK: flow.tensor.reshape %arg0
    %c0 = arith.constant 0 : index
    %c6 = arith.constant 6 : index
    %n = tensor.dim %x, %c0 : tensor<?x6xf32>
    %shape = tensor.from_elements %c6, %n : tensor<2xindex>
    %0 = tensor.reshape %x(%shape) : (tensor<?x6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    return %0 : tensor<?x?xf32>
  }`,
);

checks(
  'weft-expand-packing',
  `func.func @f(%x: tensor<5x3xf32>, %y: tensor<3x3x2xf32>) -> tensor<3x3x2xf32> {
    // CHECK: tensor.pad %arg0 low[0, 0] high[1, 0]
    // CHECK: flow.tensor.reshape {{.*}} -> tensor<3x2x3xf32>
    // CHECK: linalg.generic
    %zero = arith.constant 0.0 : f32
    %0 = linalg.pack %x padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<5x3xf32> -> tensor<3x3x2xf32>
    return %0 : tensor<3x3x2xf32>
  }`,
);

checks(
  'iree-linalg-ext-expand',
  `func.func @f(%x: tensor<5x3xf32>, %at: tensor<2xi32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
    // CHECK: linalg.generic {{.*}} ins(%arg1
    // CHECK: tensor.extract %arg0
    %0 = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<5x3xf32>, tensor<2xi32>) outs(%y : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }`,
);

checks(
  'weft-store-indices-as-i64',
  `// CHECK: @f(%arg0: tensor<2xi64>, %arg1: index) -> index
  func.func @f(%x: tensor<2xindex>, %at: index) -> index {
    // CHECK: tensor.extract
    // CHECK-NEXT: arith.index_cast {{.*}} i64 to index
    %0 = tensor.extract %x[%at] : tensor<2xindex>
    return %0 : index
  }`,
);

checks(
  'weft-widen-indices',
  [
    ['?', 'i64'],
    ['4', 'index'],
  ]
    .map(
      ([size, type]) => `func.func @in_${type}(%x: tensor<${size}xi64>) -> tensor<${size}xi64> {
        // CHECK: arith.muli {{.*}} : ${type}
        // CHECK-NOT: arith.muli
        // CHECK: linalg.yield
        %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<${size}xi64>) {
        ^bb0(%a: i64):
          %1 = linalg.index 0 : index
          %2 = arith.muli %1, %1 : index
          %3 = arith.index_cast %2 : index to i64
          linalg.yield %3 : i64
        } -> tensor<${size}xi64>
        return %0 : tensor<${size}xi64>
      }`,
    )
    .join('\n'),
);

checks(
  'weft-box-scalars',
  `// CHECK: @g = dense<1.5{{.*}}> : tensor<f32>
  util.global private @g = 1.5 : f32
  // CHECK: @f(%arg0: tensor<f32>) -> tensor<f32>
  func.func @f(%x: f32) -> f32 {
    // CHECK-NOT: tensor.extract
    // CHECK: [[PRODUCT:%\\w+]] = linalg.generic {{.*}} ins(%arg0, {{%\\w+}} : tensor<f32>, tensor<f32>)
    // CHECK: return [[PRODUCT]]
    %0 = util.global.load @g : f32
    %1 = arith.mulf %x, %0 : f32
    return %1 : f32
  }`,
);

async function convert(source: string): Promise<Diagnostic[]> {
  const [module, warnings] = [parse(source, dialects), [] as Diagnostic[]];
  verify(module);
  const passes = inputConversionPipeline(module, 'none', [], new Options([]));
  await runPasses(module, passes, { verifyEach: true, report: (warning) => warnings.push(warning) });
  return warnings;
}

it('warns that it drops an assertion in a body', async () => {
  const warnings = await convert(mapping('cf.assert %p, "no" linalg.yield %a : f32'));
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('assertions in the bodies')]);
});

const on = (body: string): string =>
  `func.func @f(%p: i1, %x: tensor<2x3xf32>, %s: f32) { ${body.replaceAll('T', 'tensor<2x3xf32>')} }`;

it.each([
  [on('cf.cond_br %p, ^a, ^b ^a: cf.cond_br %p, ^b, ^c ^b: cf.br ^a ^c: return'), 'a loop has several ways in'],
  [on('cf.br ^a ^a: cf.br ^a'), 'never returns'],
  [on('cf.br ^nowhere'), 'the block ^nowhere is not defined'],
  [on('cf.br ^a(%p : i1) ^a: return'), 'needs to pass values of types ()'],
  [
    on('cf.cond_br %p, ^a, ^b ^a: %0 = arith.negf %s : f32 cf.br ^b ^b: %1 = arith.negf %0 : f32 return'),
    'where it is not defined',
  ],
  [on('%0 = linalg.matmul ins(%x, %x : T, T) outs(%x : T) -> T return'), 'gives loop d2 both 3 and 2 steps'],
  [on('%0 = linalg.matmul ins(%x : T) outs(%x : T) -> T return'), 'takes 2 inputs'],
  [on('%0 = linalg.contract ins(%x, %x : T, T) outs(%x : T) -> T return'), 'needs 3 indexing maps'],
  [on('%0 = linalg.elementwise ins(%x : T) outs(%x : T) -> T return'), 'needs a kind'],
  [on('%0 = linalg.div_unsigned ins(%x, %x : T, T) outs(%x : T) -> T return'), 'div_unsigned is not defined for f32'],
  [on('%0 = linalg.transpose ins(%x : T) outs(%x : T) permutation = [0, 0] return'), "has a map that doesn't lead"],
  [on('%0 = tensor.collapse_shape %x [[0, 1]] : T into tensor<5xf32> return'), "don't make tensor<5xf32>"],
  [on('%0 = flow.tensor.bitcast %x : T -> tensor<5xi32> return'), "can't be reshaped"],
  [on('%0 = arith.truncf %s downward : f32 to f16 return'), 'the rounding mode downward is not supported'],
  [
    on(`%0 = tensor.generate { ^bb0(%i: index):
      %1 = scf.for %j = %i to %i step %i iter_args(%b = %s) -> f32 { scf.yield %b : f32 } tensor.yield %1 : f32 } : tensor<2xf32> return`),
    'a loop whose bounds are not constants',
  ],
  [
    nest(
      'i, 0',
      '%y',
      `^bb0(%a: f32, %b: f32): %i = linalg.index 0 : index
      %1 = scf.for %j = %i to %i step %i iter_args(%c = %b) -> f32 { scf.yield %c : f32 } linalg.yield %1 : f32`,
    ),
    "can't depend on a partial reduction",
  ],
  [on('%0 = other.make : T\n%1 = linalg.copy ins(%x : T) outs(%0 : T) -> T return'), 'other.make (1 use'],
  [on('%0 = linalg.matmull ins(%x : T)\nreturn'), 'did you mean linalg.matmul for'],
  [on('cf.cond_br %p, ^a, ^b ^a: util.unreachable\n^b: return'), "'util.unreachable' is not supported"],
  [
    on(
      '%0 = tensor.empty() : tensor<3xf32> %1 = linalg.copy ins(%x : T) outs(%0 : tensor<3xf32>) -> tensor<3xf32> return',
    ),
    "doesn't lead from its loops to the axes of operand 0",
  ],
  [
    on(`%0 = tensor.empty() : tensor<3x3x3x3xf32> %1 = tensor.empty() : tensor<8x8x3x3xf32>
      %2 = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 3])
      ins(%0 : tensor<3x3x3x3xf32>) outs(%1 : tensor<8x8x3x3xf32>) -> tensor<8x8x3x3xf32> return`),
    'must be [0, 1] or [2, 3]',
  ],
  [on('%0 = iree_linalg_ext.index 0 : index return'), 'must name a loop of the attention'],
  [
    on(
      '%0 = scf.forall (%i) in (2) shared_outs(%y = %x) -> T { scf.forall.in_parallel { tensor.parallel_insert_slice %x into %x[0, 0] [2, 3] [1, 1] : T into T } } return',
    ),
    'only insert slices into its shared_outs',
  ],
  [
    nest(
      'i, 0;i, j',
      '%y, %z',
      '^bb0(%a: f32, %b: f32, %c: f32): %1 = arith.addf %a, %b : f32 linalg.yield %1, %1 : f32, f32',
    ),
    'depends on a partial reduction',
  ],
  [
    nest('i, j floordiv 2', '%z', '^bb0(%a: f32, %b: f32): %1 = arith.subf %a, %b : f32 linalg.yield %1 : f32'),
    'must be overwritten, or combined by one op',
  ],
  [
    `func.func private @count(%step: index) { scf.for %i = %step to %step step %step {} return }
    ${nest('i, j', '%z', '^bb0(%a: f32, %b: f32): %c = arith.constant -1 : index func.call @count(%c) : (index) -> () linalg.yield %a : f32')}`,
    'needs a positive step',
  ],
  [on('%0 = arith.constant 0 : i64 cf.switch %0 : i64, [default: ^a, 9007199254740993: ^a] ^a: return'), 'below 2^53'],
  ['func.func @f(%z: complex<f32>) { return }', 'a complex number only in a tensor'],
])('refuses %s', async (source, message) => {
  const error: unknown = await convert(source).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(CompileError);
  expect(error).not.toBeInstanceOf(InternalError);
  expect(String(error)).toContain(message);
});
