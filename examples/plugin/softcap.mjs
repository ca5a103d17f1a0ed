// A plugin with one op, its lowering and a flag. It is handed all that it needs, so this file may lie anywhere.

/** @param {import('@weft/api').Toolkit} toolkit */
export default function softcapPlugin({ ir, tensors }) {
  const hard = ir.defineOption({
    name: 'example-hard-cap',
    kind: 'boolean',
    default: false,
    help: 'Clamp in example.softcap, which is cheaper than tanh but not smooth.',
  });

  // %y = example.softcap %x {limit = 30.0} : tensor<?x8xf32>
  const softcap = ir.defineOp({
    name: 'example.softcap',
    operands: { input: 'one' },
    attributes: { limit: ir.attr.floatOf(ir.f64) },
    traits: ['pure'],
    format: '$input attr-dict `:` same-type',
    verify: ({ limit }) => !(limit > 0) && `needs a positive limit, not ${limit}`,
  });

  // Keeps each element within the limit, as some language models do with their logits.
  tensors.withLowering(softcap, ([input], { op, builder, options }) => {
    const { limit } = softcap.read(op);
    if (input.type.kind !== 'float') builder.invalid(`example.softcap takes floats, not ${input.type.text}`);
    return input.map((x) => (options.get(hard) ? x.clamp(-limit, limit) : x.div(limit).tanh().mul(limit)));
  });

  return { name: 'example', dialects: [{ name: 'example', ops: [softcap] }], options: [hard] };
}
