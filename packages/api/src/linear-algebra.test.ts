// JAX's custom calls for linear algebra, in each platform's spelling, on every target. The values are LAPACK's.
import { compareResults, parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { onEachTarget } from '../test/each-target.ts';
import { compile, tensorToNumbers, type Tensor } from './index.ts';

/** A number is a constant operand. A result with no values is not compared. */
type Call = [target: string, attributes: string, operands: (string | number)[], ...results: string[]];

const typeOf = (text: string): string => `tensor<${text.split('=')[0]}>`;

function sourceOf([target, attributes, operands, ...results]: Call): string {
  const parameters = operands.flatMap((operand, at) =>
    typeof operand === 'string' ? `%v${at}: ${typeOf(operand)}` : [],
  );
  const constants = operands.map((operand, at) =>
    typeof operand === 'number' ? `%v${at} = stablehlo.constant dense<${operand}> : tensor<i32>` : '',
  );
  const [given, types] = [operands.map((each) => typeOf(typeof each === 'string' ? each : 'i32')), results.map(typeOf)];
  return `func.func @main(${parameters}) -> (${types}) {
    ${constants.join('\n')}
    %r:${results.length} = stablehlo.custom_call @${target}(${operands.map((_, at) => `%v${at}`)}) {${attributes}} : (${given}) -> (${types})
    return ${results.map((_, at) => `%r#${at}`)} : ${types}
  }`;
}

async function runWith(compiler: typeof compile, call: Call, flags: string[], inputs?: Tensor[]): Promise<Tensor[]> {
  const model = await compiler(sourceOf(call), { flags, poison: true });
  const given = inputs ?? call[2].flatMap((operand) => (typeof operand === 'string' ? parseTensor(operand) : []));
  return model.run(...given).finally(() => model.dispose());
}

const config = (entries: string): string => `mhlo.backend_config = {${entries}}`;
const letters = (options: Record<string, string>): string =>
  config(
    Object.entries(options)
      .map(([name, letter]) => `${name} = ${letter.charCodeAt(0)} : ui8`)
      .join(),
  );

const SQUARE = '2x2xf32=3 1 4 2';
const LU = '2x2xf32=4 2 0.75 -0.5';
const QR = ['2x2xf32=-5 -2.2 0.5 0.4', '2xf32=1.6 0'];
const Q = '2x2xf32=-0.6 -0.8 -0.8 0.6';
const WIDE = '2x3xf32=0 0 3 4 0 0';
const COLUMN = '2x1xf32=6 4';
const BANDS = ['2xf32=0 4', '2xf32=3 2', '2xf32=1 0'];

// prettier-ignore
const CALLS: Call[] = [
  ['lapack_sgetrf_ffi', '', [SQUARE], LU, '2xi32=2 2', 'i32=0'],
  ['lapack_dgetrf_ffi', '', ['2x2xf64=1 2 2 4'], '2x2xf64=2 4 0.5 0', '2xi32=2 2', 'i32=2'],
  ['lapack_sgetrf_ffi', '', ['0x3xf32='], '0x3xf32=', '0xi32=', 'i32=0'],
  ['lapack_sgetrf', '', [1, 2, 2, SQUARE], LU, '2xi32=2 2', 'i32=0'],
  ['cusolver_getrf_ffi', '', [SQUARE], LU, '2xi32=2 2', 'i32=0'],
  ['LuDecomposition', '', ['2x2xbf16=3 1 4 2'], '2x2xbf16=4 2 0.75 -0.5', '2xi32=1 1', '2xi32=1 0'],
  ['cu_lu_pivots_to_permutation', '', ['2x2xi32=2 2 9 0'], '2x3xi32=2 0 1 1 0 2'],

  ['lapack_spotrf_ffi', letters({ uplo: 'L' }), ['2x2xf32=4 9 2 5'], '2x2xf32=2 9 1 2', 'i32=0'],
  ['lapack_spotrf_ffi', letters({ uplo: 'U' }), ['3x2x2xf32=1 2 2 1 0 0 0 1 4 2 9 5'], '3x2x2xf32', '3xi32=2 1 0'],
  ['lapack_cpotrf', '', [1, 1, 1, '1x1xcomplex<f32>=(4,1)'], '1x1xcomplex<f32>=(2,0)', 'i32=0'],
  ['hipsolver_potrf_ffi', config('lower = false'), ['2x2xf32=4 2 9 5'], '2x2xf32=2 1 9 2', 'i32=0'],

  ['lapack_sgeqrf_ffi', '', [SQUARE], ...QR],
  ['lapack_sgeqrf', '', [1, 2, 2, 64, SQUARE], ...QR, 'i32=0', '64xf32'],
  ['Qr', '', [SQUARE], ...QR],
  ['lapack_sgeqp3_ffi', '', ['2x2xf32=1 3 2 4', '2xi32=0 0'], QR[0], '2xi32=2 1', QR[1]],
  ['lapack_sorgqr_ffi', '', QR, Q],
  ['lapack_sorgqr', '', [1, 2, 2, 2, 64, ...QR], Q, 'i32=0', '64xf32'],
  ['ProductOfElementaryHouseholderReflectors', '', QR, Q],
  ['lapack_sormqr_ffi', config('left = true, transpose = true'), [...QR, SQUARE], '2x2xf32=-5 -2.2 0 0.4'],
  ['lapack_sgehrd_ffi', config('low = 1 : i32, high = 2 : i32'), [SQUARE], SQUARE, '1xf32=0', 'i32=0'],
  ['lapack_ssytrd_ffi', letters({ uplo: 'U' }), ['3x3xf32=1 0 4 7 1 3 7 7 2'],
    '3x3xf32=1 0 0.5 7 1 -5 7 7 2', '3xf32=1 1 2', '2xf32=0 -5', '2xf32=0 1.6', 'i32=0'],

  ['lapack_strsm_ffi', letters({ side: 'L', uplo: 'L', trans_x: 'N', diag: 'N' }), [SQUARE, COLUMN], '2x1xf32=2 -2'],
  ['lapack_strsm_ffi', letters({ side: 'R', uplo: 'U', trans_x: 'T', diag: 'U' }), [SQUARE, '1x2xf32=6 4'], '1x2xf32=2 4'],
  ['blas_strsm', '', [1, 1, 0, 0, 2, 1, 1, 'f32=2', SQUARE, COLUMN], '2x1xf32=4 -4'],
  ['lapack_sgtsv_ffi', '', [...BANDS, COLUMN], '2xf32', '2xf32=4 -0.5', '2xf32', '2x1xf32=4 -6', 'i32=0'],
  ['cusparse_gtsv2_ffi', '', [...BANDS, COLUMN], '2x1xf32=4 -6'],

  ['lapack_ssyevd_ffi', letters({ mode: 'V', uplo: 'L' }), ['2x2xf32=2 9 1 2'], '2x2xf32', '2xf32=1 3', 'i32=0'],
  ['lapack_zheevd_ffi', letters({ mode: 'V', uplo: 'U' }), ['2x2xcomplex<f64>=(0,0) (3,4) (9,9) (0,0)'],
    '2x2xcomplex<f64>', '2xf64=-5 5', 'i32=0'],
  ['lapack_ssyevd', '', [0, 1, 2, '2x2xf32=2 1 9 2'], '2x2xf32', '2xf32=1 3', 'i32=0', '21xf32', '13xi32'],
  ['cusolver_syevd_ffi', config('lower = true'), ['2x2xf32=2 0 nan 1'], '2x2xf32', '2xf32=nan nan', 'i32=1'],
  ['Eigh', 'backend_config = "0,1,100,1e-6"', ['2x2xf32=2 0 9 1'], '2x2xf32=0 1 1 0', '2xf32=1 2'],
  ['Eigh', 'backend_config = "1,0,100,1e-6"', ['3x3xf32=5 2 0 2 2 0 0 0 0'], '3x3xf32', '3xf32=6 1 0'],
  ['lapack_sgesdd_ffi', letters({ mode: 'S' }), [WIDE], '2x3xf32', '2xf32=4 3', '2x2xf32', '2x3xf32', 'i32=0'],
  ['lapack_sgesvd_ffi', letters({ mode: 'N' }), [WIDE], '2x3xf32', '2xf32=4 3', '2x2xf32', '3x3xf32', 'i32=0'],
  ['lapack_sgesdd', '', [1, 1, 1, 2, 3, 9, WIDE], '2x3xf32', '2xf32=4 3', '2x2xf32', '3x3xf32', 'i32=0', '16xi32', '9xf32'],
  ['cusolver_gesvd_ffi', config('compute_uv = true, full_matrices = false, transposed = true'), [WIDE],
    '2x3xf32', '2xf32=4 3', '2x3xf32', '2x2xf32', 'i32=0'],
  ['cusolver_gesvdj_ffi', config('compute_uv = true, full_matrices = false'), [WIDE],
    '2x3xf32', '2xf32=4 3', '2x2xf32', '3x2xf32', 'i32=0'],

  ['TopK', '', ['2x3xf32=1 3 2 5 4 5'], '2x2xf32=3 2 5 5', '2x2xi32=1 2 0 2'],
  ['cu_threefry2x32_ffi', '', ['1xui32=0', '1xui32=0', '1xui32=0', '1xui32=0'], '1xui32=1797259609', '1xui32=2579123966'],
];

onEachTarget(({ compile, rows, slowTest }) => {
  const run = (call: Call, flags: string[] = [], inputs?: Tensor[]) => runWith(compile, call, flags, inputs);

  test.each(rows(CALLS).map((call) => [call[0], call[2], call] as const))('@%s of %j', async (_, __, call) => {
    const [, , , ...results] = call;
    const expected = results.map((text) => (text.includes('=') ? parseTensor(text) : undefined));
    expect(compareResults(await run(call), expected)).toEqual([]);
  });

  slowTest('symbolic sizes, with the operands that give the shapes of the results', async () => {
    const attributes = `${letters({ mode: 'N' })}, indices_of_shape_operands = dense<[1, 2, 3, 4, 5]> : tensor<5xi64>`;
    const shapes = ['2xi32=2 3', '1xi32=2', '2xi32=2 2', '2xi32=3 3', '0xi32='];
    const call: Call = [
      'lapack_sgesdd_ffi',
      attributes,
      ['?x?xf32', ...shapes],
      '?x?xf32',
      '?xf32',
      '?x?xf32',
      '?x?xf32',
      'i32',
    ];
    const results = await run(
      call,
      [],
      [WIDE, ...shapes].map((text) => parseTensor(text)),
    );
    expect(results.map(({ shape }) => shape)).toEqual([[2, 3], [2], [2, 2], [3, 3], []]);
    expect(tensorToNumbers(results[1])).toEqual([4, 3]);
  });

  slowTest('singular values whose squares overflow f16 are right when f32 is demoted', async () => {
    const matrix = '2x2xf32';
    const call: Call = ['lapack_sgesdd_ffi', letters({ mode: 'N' }), [matrix], matrix, '2xf32', matrix, matrix, 'i32'];
    const results = await run(call, ['--iree-flow-demote-f32-to-f16'], [parseTensor('2x2xf16=900 300 300 900')]);
    // Rounding each step to f16 costs a few units in the last place.
    expect([...tensorToNumbers(results[1])].map((value) => Math.round(value / 10) * 10)).toEqual([1200, 600]);
  });

  slowTest('sweeps end, with the right values, when f64 is demoted', async () => {
    const call: Call = [
      'lapack_dgesdd_ffi',
      letters({ mode: 'S' }),
      ['3x3xf64'],
      '3x3xf64',
      '3xf64',
      '3x3xf64',
      '3x3xf64',
      'i32',
    ];
    const results = await run(call, ['--iree-input-demote-f64-to-f32'], [parseTensor('3x3xf32=1 2 3 4 5 6 7 8 10')]);
    const expected = ['3xf32=17.412505 0.875161 0.196867', 'i32=0'].map((text) => parseTensor(text));
    expect(compareResults([results[1], results[4]], expected)).toEqual([]);
  });
});

// prettier-ignore
test.each<[string, RegExp, ...Call]>([
  ['UnsupportedError', /lapack_sgeev_ffi/, 'lapack_sgeev_ffi', '', [SQUARE], '2xf32'],
  ['UnsupportedError', /lapack_sgees_ffi/, 'lapack_sgees_ffi', '', [SQUARE], '2x2xf32'],
  ['UnsupportedError', /whole of a matrix/, 'lapack_sgehrd_ffi', config('low = 2, high = 2'), [SQUARE], '2x2xf32'],
  ['UnsupportedError', /a constant for operand 0/, 'lapack_spotrf', '', ['i32', 1, 2, SQUARE], '2x2xf32'],
  ['InvalidInputError', /needs the attribute 'uplo'/, 'lapack_spotrf_ffi', '', [SQUARE], '2x2xf32'],
  ['InvalidInputError', /the code of L or U/, 'lapack_spotrf_ffi', letters({ uplo: 'X' }), [SQUARE], '2x2xf32'],
  ['InvalidInputError', /not square/, 'lapack_ssyevd_ffi', letters({ uplo: 'L' }), [WIDE], '2x3xf32'],
  ['InvalidInputError', /expected matrices/, 'lapack_sgetrf_ffi', '', ['3xf32'], '3xf32'],
  ['InvalidInputError', /expected matrices/, 'lapack_ssytrd_ffi', letters({ uplo: 'U' }), ['3xf32'], '3xf32'],
  ['InvalidInputError', /expected matrices/, 'Qr', '', ['2x2xi32'], '2x2xi32'],
  ['InvalidInputError', /needs 2 operands/, 'lapack_sorgqr_ffi', '', [SQUARE], '2x2xf32'],
  ['InvalidInputError', /don't apply/, 'lapack_sorgqr_ffi', '', [SQUARE, '3xf32'], '2x2xf32'],
  ['InvalidInputError', /doesn't suit/, 'cusparse_gtsv2_ffi', '', [...BANDS, '3x1xf32'], '3x1xf32'],
])('an %s that says %s', async (name, message, ...call) => {
  await expect(compile(sourceOf(call))).rejects.toMatchObject({ name, message: expect.stringMatching(message) });
});
