// The start of a long list, and a button for more.
import { useState } from 'preact/hooks';

export function usePaged<Item>(items: readonly Item[], first: number) {
  const [count, setCount] = useState(first);
  const more = items.length > count && (
    <div class="more">
      <button type="button" class="small" onClick={() => setCount(count + 4 * first)}>
        Show more of the {items.length}
      </button>
    </div>
  );
  return { shown: items.slice(0, count), more };
}
