// Buttons that take files from the user, and that give them files.
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  /** For those who can't see what is beside the button. */
  readonly label: string;
  readonly accept?: string;
  readonly multiple?: boolean;
  readonly onFiles: (files: File[]) => void;
  readonly children: ComponentChildren;
}

export function FileButton({ label, onFiles, children, ...choice }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = (element: HTMLInputElement) => {
    const files = [...(element.files ?? [])];
    // Otherwise choosing the same file again would be no change.
    element.value = '';
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" aria-label={label} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" hidden {...choice} onChange={({ currentTarget }) => take(currentTarget)} />
    </>
  );
}

/** The download must have begun before its URL is revoked, and nothing tells when it has. */
const DOWNLOAD_START_MS = 60_000;

export function DownloadButton({ file, name, children }: { file: Blob; name: string; children: ComponentChildren }) {
  const download = () => {
    // Without a type, a browser may take the bytes for text and add to the name.
    const href = URL.createObjectURL(file.slice(0, file.size, 'application/octet-stream'));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
  };
  return (
    <button type="button" class="small" aria-label={`Download ${name}`} onClick={download}>
      <span aria-hidden="true">↓ </span>
      {children}
    </button>
  );
}
