// One message about something that the user did, until it is dismissed or replaced.
import { signal } from '@preact/signals';

interface Notice {
  readonly text: string;
  readonly isFault?: boolean;
  readonly undo?: () => void;
}

export const notice = signal<Notice>();

export function NoticeBar() {
  const { text, isFault, undo } = notice.value ?? {};
  const dismiss = () => (notice.value = undefined);
  return (
    <div role="alert" class="notices">
      {text && (
        <div class={isFault ? 'notice is-fault' : 'notice'}>
          <span>{text}</span>
          {undo && (
            <button type="button" class="small" onClick={() => (dismiss(), undo())}>
              Undo
            </button>
          )}
          <button type="button" class="small" onClick={dismiss}>
            Dismiss
          </button>
        </div>
      )}
    </div>
  );
}
