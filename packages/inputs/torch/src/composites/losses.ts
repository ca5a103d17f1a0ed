// Loss functions, and the distances that they are built on.
import { dims, i64, type Dim } from '@weft/ir-core';
import { shapeText } from '@weft/tensor-builder';
import type { Aten, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';
import { floatTypeOf } from '../promotion.ts';

const [NONE, MEAN, SUM] = [0, 1, 2];

const positive = (x: AtenTensor): AtenTensor => x.op('relu');
const complement = (x: AtenTensor): AtenTensor => x.op('neg').add(1);
const weighted = (x: AtenTensor, weight: AtenTensor | undefined): AtenTensor => (weight ? x.mul(weight) : x);

/** The result has the type of `like`, if that is a float. */
function reduced(torch: Aten, losses: AtenTensor, reduction: number, like: AtenTensor): AtenTensor {
  if (![NONE, MEAN, SUM].includes(reduction)) torch.invalid(`${torch.name} has no reduction ${reduction}`);
  const result = reduction === NONE ? losses : losses.op(reduction === MEAN ? 'mean' : 'sum');
  return like.type.kind === 'float' ? result.to(like.type) : result;
}

/** Weights by class, and which targets count. Classes are along axis 1, or along the only axis. */
class Targets {
  readonly axis: number;
  readonly counts: AtenTensor;
  readonly weights: AtenTensor;
  private readonly classes: AtenTensor;

  constructor(
    private readonly torch: Aten,
    x: AtenTensor,
    target: AtenTensor,
    weight: AtenTensor | undefined,
    ignored: Dim,
  ) {
    this.axis = x.rank === 1 ? 0 : 1;
    if (target.rank !== x.rank - 1 && x.rank !== 1)
      torch.invalid(`targets of the shape ${shapeText(target.shape)} don't fit scores of ${shapeText(x.shape)}`);
    const labels = target.to(i64).view(x.shape.toSpliced(this.axis, 1));
    this.counts = labels.with('ne', ignored);
    this.classes = this.counts.where(labels, 0);
    const chosen = weight?.view([x.shape[this.axis]]).op('index.Tensor', [this.classes]).to(x.type);
    this.weights = chosen ? this.counts.where(chosen, 0) : this.counts.to(x.type);
  }

  /** The negated log-probability of each target, weighted. */
  losses(x: AtenTensor): AtenTensor {
    const chosen = x.op('gather', this.axis, this.classes.op('unsqueeze', this.axis)).op('squeeze.dim', this.axis);
    return this.counts.where(chosen.op('neg').mul(this.weights), 0);
  }

  /** The gradient of `losses`, given that of each. */
  gradient(each: AtenTensor, x: AtenTensor): AtenTensor {
    const { axis, classes, counts, weights } = this;
    const all = this.torch.op('arange', x.shape[axis], i64).view(x.shape.map((size, at) => (at === axis ? size : 1)));
    const amounts = counts.where(each.mul(weights).op('neg'), 0).op('unsqueeze', axis);
    return all.with('eq', classes.op('unsqueeze', axis)).where(amounts, 0);
  }

  /** A mean is over the weights, not the elements. */
  reduce(losses: AtenTensor, reduction: number, like: AtenTensor): AtenTensor {
    if (reduction !== MEAN) return reduced(this.torch, losses, reduction, like);
    return losses.op('sum').div(this.weights.op('sum')).to(like.type);
  }
}

type ClassLoss = [x: AtenTensor, target: AtenTensor, weight: AtenTensor | undefined, reduction: number, ignored: Dim];

function negativeLogLikelihood(torch: Aten, [x, target, weight, reduction, ignored]: ClassLoss): AtenTensor[] {
  const targets = new Targets(torch, x.widened(), target, weight, ignored);
  const isTotalled = reduction !== NONE || x.rank === 1;
  const total = isTotalled ? targets.weights.op('sum').to(x.type) : torch.op('zeros', [], x.type);
  return [targets.reduce(targets.losses(x.widened()), reduction, x), total];
}

function crossEntropy(torch: Aten, [x, target, weight, reduction, ignored]: ClassLoss, smoothing: number): AtenTensor {
  const axis = x.rank === 1 ? 0 : 1;
  const logits = x.widened().op('_log_softmax', axis);
  const scaled = weighted(logits, weight?.view(x.shape.map((size, at) => (at === axis ? size : 1))));
  const share = torch.op('scalar_tensor', smoothing, logits.type).div(x.shape[axis]);
  if (target.type.kind === 'float') {
    const smoothed =
      smoothing > 0
        ? target
            .widened()
            .mul(1 - smoothing)
            .add(share)
        : target;
    return reduced(torch, scaled.mul(smoothed).sum([axis]).op('neg'), reduction, x);
  }
  const targets = new Targets(torch, logits, target, weight, ignored);
  const losses = targets.losses(logits);
  if (smoothing === 0) return targets.reduce(losses, reduction, x);
  const uniform = targets.counts.where(scaled.sum([axis]), 0).mul(share);
  return targets.reduce(losses.mul(1 - smoothing).sub(uniform), reduction, x);
}

/** Half the square below `limit`, and beyond it the tangent. */
function huber(x: AtenTensor, target: AtenTensor, limit: number): AtenTensor {
  const distance = x.widened().sub(target).op('abs');
  return distance.with('lt', limit).where(distance.mul(distance).mul(0.5), distance.sub(limit / 2).mul(limit));
}

/** Scores and targets with one axis of samples, and a number for each class. */
function asSamples(torch: Aten, x: AtenTensor): [scores: AtenTensor, classes: AtenTensor] {
  const shape = [dims.product(x.shape.slice(0, -1)), x.shape.at(-1) ?? 1];
  return [x.widened().view(shape), torch.op('arange', shape[1], i64)];
}

/** A row's targets are its labels before the first negative one. */
function multilabelMargin(torch: Aten, x: AtenTensor, target: AtenTensor, reduction: number): AtenTensor[] {
  const [scores, classes] = asSamples(torch, x);
  const labels = target.view(scores.shape);
  const isListed = labels.with('lt', 0).op('cumsum', 1).with('eq', 0);
  const isMatch = isListed.where(labels, -1).op('unsqueeze', 2).with('eq', classes);
  const isTarget = isMatch.op('any.dim', 1);
  const chosen = scores.op('gather', 1, isListed.where(labels, 0));
  const margins = positive(complement(chosen).op('unsqueeze', 2).add(scores.op('unsqueeze', 1)));
  const counts = isListed.op('unsqueeze', 2).op('logical_and', isTarget.op('logical_not').op('unsqueeze', 1));
  const losses = counts.where(margins, 0).sum([1, 2]).div(scores.shape[1]).view(x.shape.slice(0, -1));
  return [reduced(torch, losses, reduction, x), isTarget.to(x.type).view(target.shape)];
}

// prettier-ignore
export const losses: readonly Definition[] = [
  composite('nll_loss|nll_loss2d|nll_loss_nd(Tensor, Tensor, Tensor?, int=1, SymInt=-100)', (args, torch) =>
    negativeLogLikelihood(torch, args)[0],
  ),
  composite('nll_loss_forward|nll_loss2d_forward(Tensor, Tensor, Tensor?, int, SymInt)', (args, torch) =>
    negativeLogLikelihood(torch, args),
  ),
  composite(
    'nll_loss_backward|nll_loss2d_backward(Tensor, Tensor, Tensor, Tensor?, int, SymInt, Tensor)',
    ([dy, x, target, weight, reduction, ignored, total], torch) => {
      const each = reduction === MEAN ? dy.widened().div(total) : dy.widened();
      return new Targets(torch, x.widened(), target, weight, ignored).gradient(each, x).to(x.type);
    },
  ),
  composite('mse_loss_backward(Tensor, Tensor, Tensor, int)', ([dy, x, target, reduction]) => {
    const slope = x.widened().sub(target).mul(2).mul(dy);
    return (reduction === MEAN ? slope.div(dims.product(x.shape)) : slope).to(x.type);
  }),
  composite(
    'cross_entropy_loss(Tensor, Tensor, Tensor?, int=1, SymInt=-100, float=0)',
    ([x, target, weight, reduction, ignored, smoothing], torch) =>
      crossEntropy(torch, [x, target, weight, reduction, ignored], smoothing),
  ),
  composite('mse_loss(Tensor, Tensor, int=1)', ([x, target, reduction], torch) => {
    const error = x.widened().sub(target);
    return reduced(torch, error.mul(error), reduction, x);
  }),
  composite('l1_loss(Tensor, Tensor, int=1)', ([x, target, reduction], torch) =>
    reduced(torch, x.widened().sub(target).op('abs'), reduction, x),
  ),
  composite('huber_loss(Tensor, Tensor, int=1, float=1)', ([x, target, reduction, delta], torch) =>
    reduced(torch, huber(x, target, delta), reduction, x),
  ),
  composite('smooth_l1_loss(Tensor, Tensor, int=1, float=1)', ([x, target, reduction, beta], torch) =>
    beta === 0 ? x.op('l1_loss', target, reduction) : reduced(torch, huber(x, target, beta).div(beta), reduction, x),
  ),
  composite('binary_cross_entropy(Tensor, Tensor, Tensor?, int=1)', ([x, target, weight, reduction], torch) => {
    const [p, y] = [x.widened(), target.widened()];
    const [hit, miss] = [p.op('log'), p.op('neg').op('log1p')].map((log) => log.op('clamp', -100));
    return reduced(torch, weighted(y.sub(1).mul(miss).sub(y.mul(hit)), weight), reduction, x);
  }),
  composite(
    'binary_cross_entropy_with_logits(Tensor, Tensor, Tensor?, Tensor?, int=1)',
    ([x, target, weight, positiveWeight, reduction], torch) => {
      const [logit, y] = [x.widened(), target.widened()];
      const hit = weighted(logit.op('log_sigmoid'), positiveWeight?.sub(1).mul(y).add(1));
      return reduced(torch, weighted(complement(y).mul(logit).sub(hit), weight), reduction, x);
    },
  ),
  composite('kl_div(Tensor, Tensor, int=1, bool=false)', ([x, target, reduction, isLog], torch) => {
    const y = target.widened();
    const terms = isLog ? y.op('exp').mul(y.sub(x)) : y.with('eq', 0).where(0, y.mul(y.op('log'))).sub(y.mul(x));
    return reduced(torch, terms, reduction, x);
  }),
  composite('poisson_nll_loss(Tensor, Tensor, bool, bool, float, int)', ([x, target, isLog, isFull, epsilon, reduction], torch) => {
    const [rate, y] = [x.widened(), target.widened()];
    const terms = isLog ? rate.op('exp').sub(y.mul(rate)) : rate.sub(y.mul(rate.add(epsilon).op('log')));
    if (!isFull) return reduced(torch, terms, reduction, x);
    const stirling = y.mul(y.op('log')).sub(y).add(y.mul(2 * Math.PI).op('log').mul(0.5));
    return reduced(torch, terms.add(y.with('le', 1).where(0, stirling)), reduction, x);
  }),
  composite('soft_margin_loss(Tensor, Tensor, int=1)', ([x, target, reduction], torch) =>
    reduced(torch, x.widened().mul(target).op('neg').op('exp').op('log1p'), reduction, x),
  ),
  composite('margin_ranking_loss(Tensor, Tensor, Tensor, float=0, int=1)', ([a, b, target, margin, reduction], torch) =>
    reduced(torch, positive(b.to(floatTypeOf(b.type)).widened().sub(a).mul(target).add(margin)), reduction, a),
  ),
  composite('hinge_embedding_loss(Tensor, Tensor, float=1, int=1)', ([x, target, margin, reduction], torch) => {
    const apart = target.with('ne', 1).where(positive(x.widened().op('neg').add(margin)), 0);
    return reduced(torch, apart.add(target.with('ne', -1).where(x, 0)), reduction, x);
  }),
  composite('cosine_embedding_loss(Tensor, Tensor, Tensor, float=0, int=1)', ([a, b, target, margin, reduction], torch) => {
    const dot = (x: AtenTensor, y: AtenTensor): AtenTensor => x.widened().mul(y).sum([-1]);
    const cosine = dot(a, b).div(dot(a, a).add(1e-12).mul(dot(b, b).add(1e-12)).op('sqrt'));
    const apart = target.with('eq', -1).where(positive(cosine.sub(margin)), 0);
    return reduced(torch, target.with('eq', 1).where(complement(cosine), apart), reduction, a);
  }),
  composite(
    'triplet_margin_loss(Tensor, Tensor, Tensor, float=1, float=2, float=1e-6, bool=false, int=1)',
    ([anchor, near, far, margin, order, epsilon, swaps, reduction], torch) => {
      const distance = (a: AtenTensor, b: AtenTensor): AtenTensor => a.widened().op('pairwise_distance', b, order, epsilon);
      const apart = swaps ? distance(anchor, far).op('minimum', distance(near, far)) : distance(anchor, far);
      return reduced(torch, positive(distance(anchor, near).add(margin).sub(apart)), reduction, anchor);
    },
  ),
  composite('multi_margin_loss(Tensor, Tensor, Scalar=1, Scalar=1, Tensor?, int=1)', ([x, target, power, margin, weight, reduction], torch) => {
    const [scores, classes] = asSamples(torch, x);
    const labels = target.view([scores.shape[0], 1]);
    const margins = positive(scores.sub(scores.op('gather', 1, labels)).add(margin)).op('pow.Tensor_Scalar', power);
    const terms = weighted(margins, weight?.view([scores.shape[1]]).op('index.Tensor', [labels]));
    const each = labels.with('eq', classes).where(0, terms).sum([1]).div(scores.shape[1]);
    return reduced(torch, each.view(target.shape), reduction, x);
  }),
  composite('multilabel_margin_loss(Tensor, Tensor, int=1)', (args, torch) => multilabelMargin(torch, ...args)[0]),
  composite('multilabel_margin_loss_forward(Tensor, Tensor, int)', (args, torch) => multilabelMargin(torch, ...args)),
  composite('pairwise_distance(Tensor, Tensor, float=2, float=1e-6, bool=false)', ([a, b, order, epsilon, keepdim]) =>
    a.sub(b).add(epsilon).op('linalg_vector_norm', order, [-1], keepdim),
  ),
  composite('cosine_similarity(Tensor, Tensor, int=1, float=1e-8)', ([a, b, dim, epsilon], torch) => {
    const [x, y] = torch.ops('broadcast_tensors', [a.widened(), b.widened()]).map((each) =>
      each.div(each.op('linalg_vector_norm', 2, [dim], true).op('clamp', epsilon)),
    );
    return reduced(torch, x.mul(y).sum([dim]), NONE, a);
  }),
];
