// Lets files be dropped anywhere on the page.
import { useEffect, useState } from 'preact/hooks';
import { openFiles } from './open-files.ts';

export function DropTarget() {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // Capturing keeps the editor from inserting a dropped file as text.
    const listen = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    listen('dragover', () => setIsOver(true));
    listen('dragleave', ({ relatedTarget }) => relatedTarget === null && setIsOver(false));
    listen('drop', ({ dataTransfer }) => {
      setIsOver(false);
      void openFiles([...(dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);
  return (
    <div class="drop-target" hidden={!isOver}>
      <strong>Drop an .onnx or .mlir file</strong>
      <span>with its external data, if it has any</span>
    </div>
  );
}
