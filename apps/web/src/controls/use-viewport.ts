// The part of a scrolling element that is in view, so that only that part need be drawn.
import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

export function useViewport(scroller: RefObject<HTMLElement | null>): { top: number; width: number; height: number } {
  const [viewport, setViewport] = useState({ top: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = () =>
      setViewport({ top: element.scrollTop, width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, []);
  return viewport;
}
