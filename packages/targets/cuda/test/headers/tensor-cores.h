// The conversions of f16, and mma.m16n8k16, as the PTX ISA defines them.

SUPPLIED float widen_f16(unsigned short bits) {
  const unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
  const float size = exponent == 0 ? fraction * 0x1p-24f : __uint_as_float((exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13);
  return bits >> 15 ? -size : size;
}

SUPPLIED unsigned short round_f16(float x) {
  if (x != x) return 0x7fff;
  const unsigned sign = __float_as_uint(x) >> 31 << 15;
  const float size = fabsf(x);
  if (size >= 65520) return sign | 0x7c00;
  // The leading bit of the rounded significand adds one to the exponent's field, or two if rounding carried.
  const int exponent = size < 0x1p-14f ? -14 : __builtin_ilogbf(size);
  return sign | (((exponent + 14) << 10) + (unsigned)rintf(__builtin_ldexpf(size, 10 - exponent)));
}

SUPPLIED float widen_bf16(unsigned short bits) { return __uint_as_float((unsigned)bits << 16); }

// The ISA's section "Matrix Fragments for mma.m16n8k16 with floating point type" puts the lanes in eight groups of four.
// Of the lane that is `member` of `group`, element i, counting from the low half of the first register, is at
//   A (16 x 16): row group + 8 * (i / 2 % 2),            column 2 * member + i % 2 + 8 * (i / 4)
//   B (16 x 8):  row 2 * member + i % 2 + 8 * (i / 2),   column group
//   C (16 x 8):  row group + 8 * (i / 2),                column 2 * member + i % 2
template <float (*widen)(unsigned short), class Words, class Sums>
SUPPLIED Sums multiply(Words a, unsigned b0, unsigned b1, Sums c, int line) {
  if (LANES != 32 || machine->threads % 32 != 0) machine->fail(715, "mma needs whole warps of 32", line);
  const LaneWords own = {a.x, a.y, a.z, a.w, b0, b1};
  const LaneWords *lanes = machine->gather(own, line);
  const unsigned group = machine->thread % 32 / 4, member = machine->thread % 4;
  float *sums[] = {&c.x, &c.y, &c.z, &c.w};
  for (unsigned i = 0; i < 4; i++) {
    const unsigned row = group + 8 * (i / 2), column = 2 * member + i % 2;
    double sum = *sums[i];
    for (unsigned k = 0; k < 16; k++) {
      const unsigned holder = k % 8 / 2, half = k % 2 * 16;
      const float left = widen(lanes[row % 8 * 4 + holder][row / 8 + 2 * (k / 8)] >> half);
      sum += (double)left * widen(lanes[column * 4 + holder][4 + k / 8] >> half);
    }
    *sums[i] = sum;
  }
  return c;
}

#define multiply_f16(...) multiply<widen_f16>(__VA_ARGS__, __LINE__)
#define multiply_bf16(...) multiply<widen_bf16>(__VA_ARGS__, __LINE__)
