// The program's flags: a line to type them in, and a list to choose them from.
import type { Option } from '@weft/ir-core';
import { useState } from 'preact/hooks';
import { Dialog } from '../controls/dialog.tsx';
import { declarations } from './declarations.ts';
import { flagValue, withFlag } from './flag-text.ts';
import { current, edit } from './programs.ts';

export function FlagsBar({ isRefused }: { isRefused: boolean }) {
  const [isListing, setIsListing] = useState(false);
  return (
    <div class="bar flags-bar">
      <label for="flags">Flags</label>
      <input
        id="flags"
        class="code grow"
        placeholder="--name=value"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        aria-invalid={isRefused}
        value={current.value.flags}
        onInput={({ currentTarget }) => edit({ flags: currentTarget.value })}
      />
      <button type="button" onClick={() => setIsListing(true)}>
        All flags…
      </button>
      {isListing && (
        <Dialog title="Compiler flags" onClose={() => setIsListing(false)}>
          <FlagList />
        </Dialog>
      )}
    </div>
  );
}

function FlagList() {
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const matches = declarations.value?.filter(({ name, aliases = [], help }) =>
    words.every((word) => `--${[name, ...aliases].join(' --')} ${help}`.toLowerCase().includes(word)),
  );
  return (
    <>
      <input
        type="search"
        aria-label="Search the flags"
        placeholder="Search"
        autofocus
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      <ul class="flag-list">
        {matches?.map((option) => (
          <li key={option.name}>
            <label for={`flag-${option.name}`} class="code">
              --{option.name}
            </label>
            <FlagControl option={option} />
            <p class="muted">
              {option.help.split('`').map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}
            </p>
          </li>
        ))}
        {!matches?.length && <li class="muted">{matches ? 'No flag matches.' : 'The compiler has yet to load.'}</li>}
      </ul>
    </>
  );
}

function FlagControl({ option }: { option: Option }) {
  const [id, value] = [`flag-${option.name}`, flagValue(current.value.flags, option)];
  const set = (text: string) => edit({ flags: withFlag(current.value.flags, option, text) });
  if (option.kind === 'boolean') {
    const isOn = /^(true|1)$/i.test(value);
    return <input id={id} type="checkbox" checked={isOn} onChange={() => set(`${!isOn}`)} />;
  }
  if (option.kind === 'string' && option.choices) {
    return (
      <select id={id} value={value} onChange={({ currentTarget }) => set(currentTarget.value)}>
        {option.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  return (
    <input
      id={id}
      class="code"
      spellcheck={false}
      autocapitalize="off"
      placeholder={option.choices?.join(',')}
      defaultValue={value}
      onInput={({ currentTarget }) => set(currentTarget.value.trim())}
    />
  );
}
