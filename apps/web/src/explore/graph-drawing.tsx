// Draws a laid-out graph. Only what is near the view exists, and the arrow keys follow the order in which nodes run.
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { moveByKey } from '../controls/list-keys.ts';
import { useViewport } from '../controls/use-viewport.ts';
import type { Layout } from '../workers/layout.ts';
import { LINE_HEIGHT, PADDING, type Card } from './cards.ts';

const ZOOM = { least: 0.1, most: 2, step: 1.3, leastFitted: 0.7 };
/** How far beyond the view to draw. */
const REACH = 300;

interface Props {
  readonly cards: readonly Card[];
  readonly layout: Layout;
  /** -1 for none. */
  readonly selected: number;
  readonly onSelect: (position: number) => void;
  readonly onOpen: (position: number) => void;
}

export function GraphDrawing({ cards, layout, selected, onSelect, onOpen }: Props) {
  const [scroller, id] = [useRef<HTMLDivElement>(null), useId()];
  const viewport = useViewport(scroller);
  const [chosenZoom, setZoom] = useState<number>();
  const zoom = chosenZoom ?? Math.min(Math.max(viewport.width / layout.width, ZOOM.leastFitted), 1);
  const { centres } = layout;

  const centreOn = (x: number, y: number) => {
    const element = scroller.current as HTMLElement;
    element.scrollTo(x * zoom - element.clientWidth / 2, y * zoom - element.clientHeight / 2);
  };
  const middle = useRef<{ x: number; y: number }>(null);
  const zoomBy = (factor: number) => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = scroller.current as HTMLElement;
    const x = ((scrollLeft + viewport.width / 2) / scrollWidth) * layout.width;
    middle.current = { x, y: ((scrollTop + viewport.height / 2) / scrollHeight) * layout.height };
    setZoom(Math.min(Math.max(zoom * factor, ZOOM.least), ZOOM.most));
  };
  useLayoutEffect(() => {
    // A wide graph may have nothing in its top left corner.
    const { x, y } = middle.current ?? centres.reduce((highest, centre) => (centre.y < highest.y ? centre : highest));
    centreOn(x, y);
  }, [zoom, cards.length]);

  const moveTo = (position: number) => {
    onSelect(position);
    centreOn(centres[position].x, centres[position].y);
  };
  const [top, bottom] = [(viewport.top - REACH) / zoom, (viewport.top + viewport.height + REACH) / zoom];
  const isNear = (from: number, to = from) => centres[to].y >= top && centres[from].y <= bottom;
  return (
    <div class="graph">
      <div
        ref={scroller}
        class="graph-scroller"
        role="listbox"
        tabIndex={0}
        aria-label="Dispatch graph"
        aria-activedescendant={selected < 0 ? undefined : `${id}-${selected}`}
        onKeyDown={(event) =>
          event.key === 'Enter' && cards[selected] ? onOpen(selected) : moveByKey(event, selected, cards.length, moveTo)
        }
      >
        <svg
          role="none"
          width={layout.width * zoom}
          height={layout.height * zoom}
          viewBox={`0 0 ${layout.width} ${layout.height}`}
        >
          <marker
            id="arrow"
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L8 4L0 8z" />
          </marker>
          {layout.edges.map(
            ({ from, to, path }, at) =>
              isNear(from, to) && (
                <path key={at} class={from === selected || to === selected ? 'edge is-near' : 'edge'} d={path} />
              ),
          )}
          {cards.map(
            ({ kind, lines, width, height }, at) =>
              (at === selected || isNear(at)) && (
                <g
                  key={`node ${at}`}
                  id={`${id}-${at}`}
                  role="option"
                  class={`node is-${kind}`}
                  aria-selected={at === selected}
                  aria-description={kind}
                  transform={`translate(${centres[at].x} ${centres[at].y - height / 2})`}
                  onClick={() => onSelect(at)}
                  onDblClick={() => onOpen(at)}
                >
                  <rect
                    x={-width / 2}
                    width={width}
                    height={height}
                    rx={kind === 'argument' || kind === 'result' ? 20 : 7}
                  />
                  {lines.map((line, row) => (
                    <text key={row} y={PADDING.down + (row + 0.5) * LINE_HEIGHT}>
                      {line}
                    </text>
                  ))}
                </g>
              ),
          )}
        </svg>
      </div>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(ZOOM.step)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)}>
          −
        </button>
      </div>
    </div>
  );
}
