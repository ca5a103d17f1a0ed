// The custom calls that JAX emits for linear algebra. Each platform spells the same routines in its own way.
import { attr, type Dim } from '@weft/ir-core';
import type { Tensor, TriangularSystem } from '@weft/tensor-builder';
import {
  adjoint,
  applyReflections,
  decomposeHermitian,
  factoriseLu,
  Matrices,
  permutationOf,
} from '@weft/tensor-builder/library';
import type { CustomCall, Handler } from './custom-call.ts';
import * as lapack from './lapack-routines.ts';

/** By name. `a|b` is two names. */
type Routines = Readonly<Record<string, (call: CustomCall) => lapack.Outputs>>;

const first = (call: CustomCall): Tensor => call.inputs(1)[0];
const flag = (call: CustomCall, name: string): boolean => call.attribute(name, attr.boolean);

/** What an option means that LAPACK takes as a letter, which the attribute holds as its code. */
function letter<T>(call: CustomCall, name: string, meanings: Readonly<Record<string, T>>): T {
  const given = String.fromCharCode(call.attribute(name, attr.integer));
  return meanings[given] ?? call.fail(`needs '${name}' to be the code of ${Object.keys(meanings).join(' or ')}`);
}

const isLower = (call: CustomCall): boolean => letter(call, 'uplo', { L: true, U: false });

function vectorsOf(areWanted: boolean, areFull: boolean): lapack.Vectors {
  return !areWanted ? 'none' : areFull ? 'full' : 'thin';
}

function wholeHessenberg(call: CustomCall, a: Tensor, low: Dim, high: Dim): lapack.Outputs {
  const { builder, height } = new Matrices(a);
  if (low !== 1 || !builder.areEqual(high, height)) call.refuse('is supported only on the whole of a matrix');
  return lapack.gehrd(a);
}

/** Those with no option that a CPU and a GPU spell differently. */
const COMMON: Routines = {
  getrf: (call) => lapack.getrf(first(call)),
  geqrf: (call) => lapack.geqrf(first(call)),
  'orgqr|ungqr': (call) => lapack.orgqr(first(call), call.inputs(2)[1]),
  'ormqr|unmqr': (call) => {
    const [factors, scales, x] = call.inputs(3);
    return [applyReflections({ factors, scales }, x, { left: flag(call, 'left'), isAdjoint: flag(call, 'transpose') })];
  },
};

const pivotedQr: Routines[string] = (call) => lapack.geqp3(first(call), call.inputs(2)[1]);

const CPU: Routines = {
  ...COMMON,
  geqp3: pivotedQr,
  potrf: (call) => lapack.potrf(first(call), isLower(call)),
  'syevd|heevd': (call) => lapack.syevd(first(call), isLower(call)),
  'sytrd|hetrd': (call) => lapack.sytrd(first(call), isLower(call)),
  'gesdd|gesvd': (call) =>
    lapack.gesdd(first(call), letter(call, 'mode', { N: 'none', S: 'thin', A: 'full' } as const)),
  gehrd: (call) =>
    wholeHessenberg(call, first(call), call.attribute('low', attr.integer), call.attribute('high', attr.integer)),
  gtsv: (call) => lapack.gtsv(call.inputs(4)),
  trsm: (call) => {
    const [a, b, ...factor] = call.inputs(2);
    const system: TriangularSystem = {
      left: letter(call, 'side', { L: true, R: false }),
      lower: isLower(call),
      unitDiagonal: letter(call, 'diag', { U: true, N: false }),
      transpose: letter(call, 'trans_x', { N: 'none', T: 'transpose', C: 'adjoint' } as const),
    };
    return lapack.trsm(a, b, system, factor.at(0));
  },
};

/** Before XLA had a foreign function interface, options and sizes were `count` integer operands ahead of the others. */
function withLeadingIntegers(
  count: number,
  tensorCount: number,
  compute: (tensors: readonly Tensor[], option: (at: number) => number, call: CustomCall) => lapack.Outputs,
): Routines[string] {
  return (call) => {
    const operands = call.inputs(count + tensorCount);
    const option = (at: number): number => {
      const [value] = call.integers(operands[at], 1);
      return typeof value === 'number' ? value : call.refuse(`needs a constant for operand ${at}`);
    };
    return compute(operands.slice(count), option, call);
  };
}

const OLDER_CPU: Routines = {
  getrf: withLeadingIntegers(3, 1, ([a]) => lapack.getrf(a)),
  geqrf: withLeadingIntegers(4, 1, ([a]) => lapack.geqrf(a)),
  'orgqr|ungqr': withLeadingIntegers(5, 2, ([factors, scales]) => lapack.orgqr(factors, scales)),
  potrf: withLeadingIntegers(3, 1, ([a], option) => lapack.potrf(a, option(0) !== 0)),
  'syevd|heevd': withLeadingIntegers(3, 1, ([a], option) => lapack.syevd(a, option(0) !== 0)),
  'sytrd|hetrd': withLeadingIntegers(5, 1, ([a], option) => lapack.sytrd(a, option(1) !== 0)),
  gesdd: withLeadingIntegers(6, 1, ([a], option) => lapack.gesdd(a, vectorsOf(option(1) !== 0, option(0) !== 0))),
  gehrd: withLeadingIntegers(6, 1, ([a], option, call) => wholeHessenberg(call, a, option(1), option(2))),
};

const olderTrsm = withLeadingIntegers(7, 3, ([factor, a, b], option, call) => {
  const transpose =
    (['none', 'transpose', 'adjoint'] as const)[option(2)] ?? call.fail('needs 0, 1 or 2 for operand 2');
  const [left, lower, unitDiagonal] = [0, 1, 3].map((at) => option(at) !== 0);
  return lapack.trsm(a, b, { left, lower, unitDiagonal, transpose }, factor);
});

function gpuSvd(call: CustomCall): lapack.Outputs {
  return lapack.gesdd(first(call), vectorsOf(flag(call, 'compute_uv'), flag(call, 'full_matrices')));
}

const GPU_SOLVERS: Routines = {
  ...COMMON,
  potrf: (call) => lapack.potrf(first(call), flag(call, 'lower')),
  syevd: (call) => lapack.syevd(first(call), flag(call, 'lower')),
  sytrd: (call) => lapack.sytrd(first(call), flag(call, 'lower')),
  'gesvd|gesdd': (call) => {
    const [a, values, u, vAdjoint, status] = gpuSvd(call);
    return flag(call, 'transposed') ? [a, values, vAdjoint, u, status] : [a, values, u, vAdjoint, status];
  },
  'gesvdj|gesvdp': (call) => {
    const [a, values, u, vAdjoint, status] = gpuSvd(call);
    return [a, values, u, vAdjoint && adjoint(vAdjoint), status];
  },
};

const GPU_OTHERS: Routines = {
  hybrid_geqp3: pivotedQr,
  sparse_gtsv2_ffi: (call) => [lapack.gtsv(call.inputs(4))[3]],
  _lu_pivots_to_permutation: (call) => {
    const count = call.resultShape(0).at(-1) ?? call.fail('needs a result with an axis');
    return [permutationOf(first(call), count)];
  },
};

/** XLA's own, which JAX emits for a TPU. They have no status, and their pivots count from 0. */
const XLA: Routines = {
  Qr: COMMON.geqrf,
  ProductOfElementaryHouseholderReflectors: COMMON['orgqr|ungqr'],
  LuDecomposition: (call) => {
    const { factors, pivots, rows } = factoriseLu(first(call));
    return [factors, pivots, rows];
  },
  // JAX pads a small problem with zeros, and relies on its values staying ahead of theirs when it asks for no sorting.
  Eigh: (call) => {
    const [lower, sorted] = call.attribute('backend_config', attr.string).split(',');
    const { vectors, values } = decomposeHermitian(first(call), lower !== '0', sorted !== '0');
    return [vectors, values];
  },
};

function spelled(routines: Routines, prefixes: readonly string[], suffix = ''): [string, Handler][] {
  return Object.entries(routines).flatMap(([names, compute]) =>
    names
      .split('|')
      .flatMap((name) =>
        prefixes.map((prefix): [string, Handler] => [prefix + name + suffix, (call) => call.asDeclared(compute(call))]),
      ),
  );
}

const typed = (library: string): string[] => ['s', 'd', 'c', 'z'].map((type) => `${library}_${type}`);

export const linearAlgebraCalls: readonly [string, Handler][] = [
  ...spelled(CPU, typed('lapack'), '_ffi'),
  ...spelled(OLDER_CPU, typed('lapack')),
  ...spelled({ trsm: olderTrsm }, typed('blas')),
  ...spelled(GPU_SOLVERS, ['cusolver_', 'hipsolver_'], '_ffi'),
  ...spelled(GPU_OTHERS, ['cu', 'hip']),
  ...spelled(XLA, ['']),
];
