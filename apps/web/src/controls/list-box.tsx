// A list to choose from, of any length: only the rows in view exist. On a narrow screen a menu stands in for it.
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { moveByKey } from './list-keys.ts';
import { useViewport } from './use-viewport.ts';

const ROW_HEIGHT = 28;
const SPARE_ROWS = 10;

export interface Item {
  readonly title: string;
  readonly detail?: string;
  readonly look?: 'heading' | 'member' | 'faint';
}

interface Props {
  readonly label: string;
  readonly items: readonly Item[];
  readonly selected: number;
  readonly takesFocus?: boolean;
  readonly onSelect: (position: number) => void;
}

export function ListBox({ label, items, selected, takesFocus, onSelect }: Props) {
  const [scroller, id] = [useRef<HTMLDivElement>(null), useId()];
  const { top, height } = useViewport(scroller);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const [highest, lowest] = [selected * ROW_HEIGHT, (selected + 1) * ROW_HEIGHT - element.clientHeight];
    element.scrollTop = Math.max(Math.min(element.scrollTop, highest), lowest);
  }, [selected]);
  useLayoutEffect(() => {
    // Whatever led here may have gone with its view, and taken the focus along.
    if (takesFocus && document.activeElement === document.body) scroller.current?.focus({ preventScroll: true });
  }, []);
  const [first, last] = [top / ROW_HEIGHT - SPARE_ROWS, (top + height) / ROW_HEIGHT + SPARE_ROWS];
  return (
    <>
      <div
        ref={scroller}
        class="list-box"
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={`${id}-${selected}`}
        onKeyDown={(event) => moveByKey(event, selected, items.length, onSelect)}
      >
        <div style={{ height: `${items.length * ROW_HEIGHT}px` }}>
          {items.map(
            ({ title, detail, look }, at) =>
              (at === selected || (at >= first && at <= last)) && (
                <div
                  key={at}
                  id={`${id}-${at}`}
                  role="option"
                  class={look}
                  title={title}
                  aria-selected={at === selected}
                  aria-posinset={at + 1}
                  aria-setsize={items.length}
                  style={{ top: `${at * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
                  onClick={() => onSelect(at)}
                >
                  <span>{title}</span>
                  {detail && <small>{detail}</small>}
                </div>
              ),
          )}
        </div>
      </div>
      {height === 0 && (
        <select
          class="list-menu"
          aria-label={label}
          value={selected}
          onChange={({ currentTarget }) => onSelect(Number(currentTarget.value))}
        >
          {items.map(({ title, detail, look }, at) => (
            <option key={at} value={at}>
              {`${look === 'member' || look === 'faint' ? '· ' : ''}${title}${detail ? ` (${detail})` : ''}`}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
