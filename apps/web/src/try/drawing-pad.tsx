// A square to draw on, with a pointer or with the keyboard. Its coordinates run from 0 to 100.
import { useRef, useState } from 'preact/hooks';
import { MOST_INK, SIDE, type Point, type Stroke } from './rasterise.ts';

const EXTENT = 100;
const KEY_STEP = 10;
/** Nearer points add work and no shape. */
const LEAST_MOVE = 1;
const DIRECTIONS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  readonly strokes: readonly Stroke[];
  /** An image to show while there are no strokes. */
  readonly backdrop?: readonly number[];
  readonly onChange: (strokes: readonly Stroke[]) => void;
}

const within = (value: number) => Math.min(Math.max(value, 0), EXTENT);

export function DrawingPad({ strokes, backdrop, onChange }: Props) {
  const [pen, setPen] = useState<{ at: Point; isDown: boolean }>({ at: [30, 20], isDown: false });
  const pointer = useRef<number>(null);
  const begin = (point: Point) => onChange([...strokes, [point]]);
  const extend = (point: Point) => {
    const last = strokes.at(-1) ?? [];
    const [x, y] = last.at(-1) ?? [Infinity, Infinity];
    if (Math.hypot(point[0] - x, point[1] - y) >= LEAST_MOVE) onChange([...strokes.slice(0, -1), [...last, point]]);
  };

  const pointOf = ({ currentTarget, clientX, clientY }: PointerEvent): Point => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    return [within((EXTENT * (clientX - left)) / width), within((EXTENT * (clientY - top)) / height)];
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture((pointer.current = event.pointerId));
    begin(pointOf(event));
  };
  const type = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    if (direction && !event.altKey) {
      const at: Point = [within(pen.at[0] + KEY_STEP * direction[0]), within(pen.at[1] + KEY_STEP * direction[1])];
      setPen({ ...pen, at });
      if (pen.isDown) extend(at);
    } else if (event.key === ' ') {
      setPen({ ...pen, isDown: !pen.isDown });
      if (!pen.isDown) begin(pen.at);
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <div
      class="pad"
      role="application"
      aria-label="Drawing pad"
      aria-describedby="pad-keys"
      tabIndex={0}
      onPointerDown={press}
      onPointerMove={(event) => event.pointerId === pointer.current && extend(pointOf(event))}
      onLostPointerCapture={() => (pointer.current = null)}
      onKeyDown={type}
      onBlur={() => setPen({ ...pen, isDown: false })}
    >
      <svg viewBox={`0 0 ${EXTENT} ${EXTENT}`} aria-hidden="true">
        {backdrop && <Pixels pixels={backdrop} />}
        {strokes.map((stroke, at) => (
          <path key={at} class="stroke" d={`M${stroke[0].join(' ')}L${stroke.flat().join(' ')}`} />
        ))}
        <circle class={pen.isDown ? 'pen is-down' : 'pen'} cx={pen.at[0]} cy={pen.at[1]} r={3} />
      </svg>
      {strokes.length === 0 && !backdrop && <span class="pad-hint">Draw here</span>}
      <span id="pad-keys">Arrow keys move the pen. Space lowers and lifts it.</span>
    </div>
  );
}

/** An image, as squares that fill an SVG of the pad's coordinates. */
export function Pixels({ pixels }: { pixels: readonly number[] }) {
  const size = EXTENT / SIDE;
  return (
    <g class="pixels">
      {pixels.map((ink, at) => (
        <rect
          key={at}
          x={(at % SIDE) * size}
          y={Math.floor(at / SIDE) * size}
          width={size}
          height={size}
          opacity={ink / MOST_INK}
        />
      ))}
    </g>
  );
}
