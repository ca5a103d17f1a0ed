// A gated MLP with a residual, as in Llama.
// Edit it, and Weft compiles it again.
!tokens = tensor<32x128xf32>
!hidden = tensor<32x256xf32>
!widen = tensor<128x256xf32>
!narrow = tensor<256x128xf32>

func.func @main(
    %x: !tokens loc("x"),
    %gate: !widen loc("gate"),
    %up: !widen loc("up"),
    %down: !narrow loc("down")) -> !tokens {
  %a = stablehlo.dot %x, %gate
      : (!tokens, !widen) -> !hidden
  %b = stablehlo.dot %x, %up
      : (!tokens, !widen) -> !hidden

  // These three fuse into a product's kernel.
  %sigmoid = stablehlo.logistic %a : !hidden
  %silu = stablehlo.multiply %a, %sigmoid : !hidden
  %gated = stablehlo.multiply %silu, %b : !hidden

  %y = stablehlo.dot %gated, %down
      : (!hidden, !narrow) -> !tokens
  %sum = stablehlo.add %x, %y : !tokens
  return %sum : !tokens
}
