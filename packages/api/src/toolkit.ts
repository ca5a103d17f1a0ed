// What a plugin is handed, so that its file imports nothing and may lie anywhere.
import * as flow from '@weft/dialect-flow';
import * as linalg from '@weft/dialect-linalg';
import * as stablehlo from '@weft/dialect-stablehlo';
import * as standard from '@weft/dialect-standard';
import * as util from '@weft/dialect-util';
import * as ir from '@weft/ir-core';
import * as tensors from '@weft/tensor-builder';
import * as library from '@weft/tensor-builder/library';

export interface Toolkit {
  /** `@weft/ir-core`: `defineOp`, `defineOption`, `attr`, `walk`, `pattern`, the types and the errors. */
  readonly ir: typeof ir;
  /** `@weft/tensor-builder`: `withLowering`, `map`, `reduce`, `matmul` and the other primitives. */
  readonly tensors: typeof tensors;
  /** `@weft/tensor-builder/library`: softmax, norms, pooling, attention and the like. */
  readonly library: typeof library;
  /** Ops to match and build: `arith`, `math`, `tensor`, `func`, `linalg`, `util`, `stablehlo` and so on. */
  readonly ops: typeof standard & typeof linalg & typeof util & typeof flow & typeof stablehlo;
}

export function toolkit(): Toolkit {
  return { ir, tensors, library, ops: { ...standard, ...linalg, ...util, ...flow, ...stablehlo } };
}
