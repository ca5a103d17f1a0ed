// Runs regions of convolutions with the channels last. Vectors then lie along the features, whose weights can be packed
// ahead of time, and not along rows of the image that may be seven elements long.
//
// One forward sweep. A convolution with a constant filter starts a region, and transposes its input unless that has few
// channels. The ops that follow keep its layout if they can, and a transpose is left only where one can't.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, matchContraction, type Access, type Contraction } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, removeDeadCode, ShapeAnalysis, SymbolTable } from '@weft/ir-core';
import type { Capabilities, Operation, Pass, Value } from '@weft/ir-core';
import { tapsOf } from '../contractions/convolution.ts';
import { isStoredConstant } from '../globals/constant-expressions.ts';
import { functionOps, moveIntoGlobals } from '../globals/hoist-into-globals.ts';
import { isWorthPacking, type Panels } from '../tensors/pack-weights.ts';
import { partChannels, sumPlacesFirst } from './channel-groups.ts';
import { moveData } from './move-data.ts';
import { asChannels, isSame, isWorthMoving, moved, Twins, type Channels, type Twin } from './twins.ts';

/** Nine or ten features are computed as two whole panels of 8, which measured 1.6 times as slow as channels first. */
const LEAST_FILL = 3 / 4;

/** With fewer, as in a picture's colours, no kernel takes vectors along an input's channels. */
const LEAST_CHANNELS = 8;

export function channelsLast({ panelWidth, leastColumns }: Capabilities): Pass {
  return {
    name: 'weft-convert-to-channels-last',
    summary: 'Runs convolutions with constant filters, and the operations between them, with the channels last.',
    isModuleWide: true,
    run(module) {
      if (panelWidth === undefined) return;
      const sweep = new Sweep(new SymbolTable(module), { width: panelWidth, leastColumns });
      for (const op of functionOps(module)) sweep.visit(op);
      if (!sweep.hasChanged) return;
      moveIntoGlobals(module, sweep.constants, 'transposed');
      removeDeadCode(module);
    },
  };
}

class Sweep {
  /** Transposes of constants, to be computed once. */
  readonly constants: Value[] = [];
  hasChanged = false;
  private readonly shapes = new ShapeAnalysis();
  private readonly twins = new Twins(this.shapes);
  /** The latest of `constants` for each original, which further readers in its block share. */
  private readonly transposes = new Map<Value, Twin>();

  constructor(
    private readonly symbols: SymbolTable,
    private readonly panels: Panels,
  ) {}

  visit(op: Operation): void {
    const nest = LoopNest.of(op);
    if (!nest) return moveData(op, this.twins);
    if (this.hasChanged && this.regroups(nest)) return;
    const contraction = matchContraction(nest);
    const loops = contraction ? this.featureLoops(nest, contraction) : this.inheritedLoops(nest);
    const [{ value, map }] = nest.outputs;
    const channels = loops && asChannels(loops.map((position) => map.positions.indexOf(position)));
    const moves = channels && isWorthMoving(this.shapes.shapeOf(value), channels);
    if (moves && nest.outputs.every((output) => output.map === map)) this.rebuild(nest, channels, contraction);
    // Windows that keep their layout read each element many times, so they are better off with a transposed copy.
    else if (nest.inputs.some((input) => this.twins.get(input.value) && tapsOf(nest, input).length === 0))
      this.rebuild(nest);
  }

  /** Rewrites work on groups of channels, if `nest` is that, and visits the ops that replace it. */
  private regroups(nest: LoopNest): boolean {
    const { block, previous, next } = nest.op;
    if (!partChannels(nest, this.twins) && !sumPlacesFirst(nest, this.twins)) return false;
    const added: Operation[] = [];
    for (let op = previous?.next ?? block?.first; op && op !== next; op = op.next) added.push(op);
    for (const op of added) this.visit(op);
    return true;
  }

  /** The loops over a convolution's groups and features, if it does better with them last. */
  private featureLoops(nest: LoopNest, { lhs, rhs, batch, m, n }: Contraction): number[] | undefined {
    const [filter, image] = [nest.inputs[lhs], nest.inputs[rhs]];
    const extents = nest.extents(this.shapes);
    const [hasTaps, isConstant] = [tapsOf(nest, image).length > 0, this.isConstant(filter.value)];
    const features = dims.product(m.map((position) => extents[position]));
    if (!filter.map.isProjectedPermutation || typeof features !== 'number') return undefined;
    // With one feature in a group, as in a depthwise convolution, vectors take the groups. Groups of 4 measured 1.6
    // times as slow as with their channels first, and so did a convolution to 2 features.
    const [{ width }, leastColumns] = [this.panels, batch.length > 0 ? undefined : this.panels.leastColumns];
    const fillsVectors = features === 1 || features >= (leastColumns ?? (batch.length > 0 ? width : width / 2));
    const continues = this.twins.get(image.value) && (hasTaps || isConstant) && fillsVectors;
    // With a single axis of places and no taps, it is any matrix product.
    const placeAxes = n.filter((position) => position > Math.max(...m) && extents[position] !== 1).length;
    const fillsPanels = features >= (leastColumns ?? Math.max(width, LEAST_FILL * Math.ceil(features / width) * width));
    const groups = dims.product(batch.map((position) => extents[position]));
    const isDepthwise = hasTaps && features === 1 && dims.isAtMost(LEAST_CHANNELS, groups);
    const starts = isConstant && (isDepthwise || ((hasTaps || placeAxes > 1) && fillsPanels));
    return continues || starts ? [...batch, ...m] : undefined;
  }

  /** The loops that run along the channels of a twin, unless it is only broadcast. */
  private inheritedLoops(nest: LoopNest): number[] | undefined {
    const extents = nest.extents(this.shapes);
    const spansOutput = ({ map }: Access): boolean =>
      nest.outputs[0].map.positions.every((position) => extents[position] === 1 || map.usedLoops.has(position));
    const reads = [
      ...nest.inputs.filter(spansOutput).map(({ value, map }) => ({ value, loops: map.positions })),
      ...gathersIn(nest.op).map(({ operands: [value, ...indices] }) => ({
        value,
        loops: indices.map((index) => linalg.indexOp.match(index)?.dim ?? -1),
      })),
    ];
    for (const { value, loops } of reads) {
      const channels = this.twins.get(value)?.channels;
      if (channels) return loops.slice(channels.start, channels.end);
    }
    return undefined;
  }

  /** Makes `nest` read twins and, given `channels`, write them. Its loops stay as they are. */
  private rebuild(nest: LoopNest, channels?: Channels, contraction?: Contraction): void {
    const { op, iterators } = nest;
    const builder = Builder.before(op);
    const loops = channels ? nest.outputs[0].map.positions.slice(channels.start, channels.end) : [];
    const inputs = nest.inputs.map((input, at) => {
      const twin =
        this.twins.get(input.value) ??
        (at === contraction?.rhs ? this.transposedImage(builder, nest, contraction) : undefined);
      if (twin) return { value: twin.value, map: movedMap(input.map, twin.channels) };
      return at === contraction?.lhs && this.willBePacked(input, loops)
        ? input
        : this.alongLoops(builder, input, loops);
    });
    const outputs = nest.outputs.map(({ value, map }) =>
      channels ? { value: this.twins.make(builder, value, channels), map: movedMap(map, channels) } : { value, map },
    );
    const rebuilt = LoopNest.build(builder, { inputs, outputs, iterators }, (body, elements) =>
      body.inline(op.body, elements),
    );
    for (const gather of gathersIn(rebuilt)) {
      const [{ source, indices }, inner] = [tensor.extract.read(gather), Builder.before(gather)];
      const twin = this.twins.get(source);
      const fields = twin && { source: twin.value, indices: moved(indices, twin.channels) };
      if (fields) gather.replaceWith(tensor.extract.build(inner, fields).results);
    }
    if (channels)
      rebuilt.results.forEach((value, at) => this.twins.replace(builder, op.results[at], { value, channels }));
    else op.replaceWith(rebuilt.results);
    this.hasChanged = true;
  }

  /** Windows read each element many times, which repays a transpose. It often cancels one that the program has. */
  private transposedImage(builder: Builder, nest: LoopNest, { rhs, batch, k }: Contraction): Twin | undefined {
    const { value, map } = nest.inputs[rhs];
    const axes = [...batch, ...k].map((position) => map.positions.indexOf(position)).filter((axis) => axis >= 0);
    const [channels, shape] = [asChannels(axes), this.shapes.shapeOf(value)];
    if (!channels || tapsOf(nest, nest.inputs[rhs]).length === 0 || !isWorthMoving(shape, channels)) return undefined;
    if (!dims.isAtMost(LEAST_CHANNELS, dims.product(axes.map((axis) => shape[axis])))) return undefined;
    return { value: this.twins.make(builder, value, channels), channels };
  }

  /** A constant, such as a depthwise filter, laid out so that `loops` run along its last axes. Other tensors stay. */
  private alongLoops(builder: Builder, { value, map }: Access, loops: readonly number[]): Access {
    const channels = asChannels(loops.map((position) => map.positions.indexOf(position)));
    if (!channels || !this.isConstant(value) || !isWorthMoving(value.tensorType.shape, channels)) return { value, map };
    return { value: this.transposed(builder, value, channels), map: movedMap(map, channels) };
  }

  private transposed(builder: Builder, constant: Value, channels: Channels): Value {
    const known = this.transposes.get(constant);
    if (known && isSame(known.channels, channels) && known.value.definingOp?.block === builder.block)
      return known.value;
    const value = this.twins.make(builder, constant, channels);
    this.transposes.set(constant, { value, channels });
    this.constants.push(value);
    return value;
  }

  private willBePacked({ value, map }: Access, loops: readonly number[]): boolean {
    return isWorthPacking(value.tensorType, map.positions.indexOf(loops[loops.length - 1]), this.panels);
  }

  private isConstant(value: Value): boolean {
    const stored = flowTensor.reshape.match(value)?.source ?? value;
    return value.tensorType.isStatic && isStoredConstant(stored.definingOp, this.symbols);
  }
}

function gathersIn({ body }: Operation): Operation[] {
  return body.operations.filter((op) => tensor.extract.is(op));
}

function movedMap({ loopCount, results }: AffineMap, channels: Channels): AffineMap {
  return AffineMap.of(loopCount, moved(results, channels));
}
