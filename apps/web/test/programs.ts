// Programs that the tests in Chromium type, and links that hold them.
import { encodeLink } from '../src/program/link.ts';

export const SQUARE = `func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = stablehlo.multiply %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}`;

/** It squares a number for as long as that is not negative. */
export const ENDLESS = `func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %y = stablehlo.while(%v = %x) : tensor<f32> cond {
    %more = stablehlo.compare GE, %v, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.multiply %v, %v : tensor<f32>
    stablehlo.return %next : tensor<f32>
  }
  return %y : tensor<f32>
}`;

export const linkTo = async (page: string, text: string, flags = '') =>
  `#/${page}?program=${await encodeLink({ text, flags })}`;
