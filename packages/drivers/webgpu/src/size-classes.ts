// Sizes are rounded up to classes, so that a buffer serves many tensors, and a growing cache needs a new one only now and then.

const SMALLEST = 256;

/** A quarter apart at most, with every power of two among them. */
export const CLASSES_PER_DOUBLING = 4;

export function classOf(bytes: number): number {
  if (bytes <= SMALLEST) return 0;
  const doublings = 31 - Math.clz32((bytes - 1) / SMALLEST);
  const below = SMALLEST * 2 ** doublings;
  return doublings * CLASSES_PER_DOUBLING + Math.ceil(((bytes - below) / below) * CLASSES_PER_DOUBLING);
}

export function capacityOf(sizeClass: number): number {
  const below = SMALLEST * 2 ** Math.floor(sizeClass / CLASSES_PER_DOUBLING);
  return below + (below / CLASSES_PER_DOUBLING) * (sizeClass % CLASSES_PER_DOUBLING);
}

export function roundUp(bytes: number, multiple: number): number {
  return Math.ceil(bytes / multiple) * multiple;
}
