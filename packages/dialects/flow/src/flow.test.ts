import { standardDialects } from '@weft/dialect-standard';
import { roundTrip } from '@weft/ir-core/testing';
import { expect, it } from 'vitest';
import { flowDialect } from './index.ts';

const dialects = [...standardDialects, flowDialect];

const PROGRAM = `module {
  flow.executable private @kernel {
    module {
      func.func @kernel(%arg0: tensor<?xf32>, %arg1: index) -> tensor<?xf32> {
        %0 = flow.tensor.tie_shape %arg0 : tensor<?xf32>{%arg1}
        func.return %0 : tensor<?xf32>
      }
    }
  }
  func.func @main(%arg0: index) -> f32 {
    %0 = flow.tensor.empty : tensor<?x1xf32>{%arg0}
    %1 = flow.tensor.reshape %0 : tensor<?x1xf32>{%arg0} -> tensor<?xf32>{%arg0}
    %2 = flow.dispatch @kernel::@kernel(%1, %arg0) : (tensor<?xf32>, index) -> %1{%arg0}
    %3 = flow.dispatch.region -> (tensor<?xf32>{%arg0}) {
      flow.return %2 : tensor<?xf32>
    }
    %4 = flow.tensor.slice %3[%arg0 for %arg0] : tensor<?xf32>{%arg0} -> tensor<f32>
    %5 = flow.tensor.load %4 : tensor<f32>
    func.return %5 : f32
  }
}
`;

it('prints what it parses', () => {
  expect(roundTrip(PROGRAM, dialects)).toBe(PROGRAM);
});

it("checks a dispatch against its executable's signature", () => {
  const source = PROGRAM.replace('(%1, %arg0) : (tensor<?xf32>, index)', '(%1) : (tensor<?xf32>)');
  expect(() => roundTrip(source, dialects)).toThrow('needs operands of types (tensor<?xf32>, index)');
});
