// What a plugin is handed, so that its file imports nothing and may lie anywhere.
import { flowTensor } from '@weft/dialect-flow';
import { linalg } from '@weft/dialect-linalg';
import { stablehlo } from '@weft/dialect-stablehlo';
import { arith, func, math, scf, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import * as ir from '@weft/ir-core';
import * as tensors from '@weft/tensor-builder';
import * as library from '@weft/tensor-builder/library';

/** The parts of the compiler that a plugin builds with. */
export interface Toolkit {
  /** `@weft/ir-core`: `defineOp`, `defineOption`, `attr`, `walk`, `pattern`, the types and the errors. */
  readonly ir: typeof ir;
  /** `@weft/tensor-builder`: `withLowering`, `map`, `reduce`, `matmul` and the other primitives. */
  readonly tensors: typeof tensors;
  /** `@weft/tensor-builder/library`: softmax, norms, pooling, attention and the like. */
  readonly library: typeof library;
  /** Ops to match and build, by dialect. */
  readonly ops: {
    readonly arith: typeof arith;
    readonly flowTensor: typeof flowTensor;
    readonly func: typeof func;
    readonly linalg: typeof linalg;
    readonly math: typeof math;
    readonly scf: typeof scf;
    readonly stablehlo: typeof stablehlo;
    readonly tensor: typeof tensor;
    readonly util: typeof util;
  };
}

export function toolkit(): Toolkit {
  return { ir, tensors, library, ops: { arith, flowTensor, func, linalg, math, scf, stablehlo, tensor, util } };
}
