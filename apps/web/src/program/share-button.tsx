// Makes a link that holds the text and the flags.
import { useState } from 'preact/hooks';
import { Dialog } from '../controls/dialog.tsx';
import { notice } from '../notice.tsx';
import { counted } from '../quantities.ts';
import { linkTo } from '../route.ts';
import { current, isDraft } from './programs.ts';

/** Chat programs and mail cut links off at about this length, and Chromium opens none beyond the second. */
const LENGTHS = { safe: 8000, most: 2 << 20 };

export function ShareButton() {
  const [link, setLink] = useState<string>();
  const [outcome, setOutcome] = useState('');
  const share = async () => {
    const entry = current.value;
    const made = isDraft(entry) ? await linkTo(entry) : undefined;
    setOutcome('');
    if (made && made.length <= LENGTHS.most) return setLink(made);
    notice.value = { text: `A link can't hold ${entry.name}. Send the file itself.`, isFault: true };
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link ?? '');
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser refused. Select the link, and copy it yourself.');
    }
  };
  return (
    <>
      <button type="button" onClick={share}>
        Share
      </button>
      {link && (
        <Dialog title="Share this program" onClose={() => setLink(undefined)}>
          <p class="muted">
            The link itself holds the text and the flags. Nothing is uploaded.
            {link.length > LENGTHS.safe && ` It has ${counted(link.length, 'character')}, so some apps may cut it off.`}
          </p>
          <div class="row">
            <input
              class="code grow"
              aria-label="Link"
              readOnly
              value={link}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
            <button type="button" class="primary" autofocus onClick={copy}>
              Copy
            </button>
          </div>
          <p role="status" class="muted">
            {outcome}
          </p>
        </Dialog>
      )}
    </>
  );
}
