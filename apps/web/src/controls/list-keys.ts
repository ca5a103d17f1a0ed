// The keys that move through a list.

const PAGE = 10;
const STEPS: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -PAGE,
  PageDown: PAGE,
  Home: -Infinity,
  End: Infinity,
};

export function moveByKey(
  event: KeyboardEvent,
  position: number,
  count: number,
  moveTo: (position: number) => void,
): void {
  const step = STEPS[event.key];
  if (step === undefined || count === 0 || event.altKey || event.metaKey) return;
  event.preventDefault();
  moveTo(Math.min(Math.max(position + step, 0), count - 1));
}
