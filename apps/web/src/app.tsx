// The frame around the pages.
import { ExplorePage } from './explore/explore-page.tsx';
import { NoticeBar } from './notice.tsx';
import { DropTarget } from './program/drop-target.tsx';
import { addressOf, page, PAGES, type Page } from './route.ts';
import { RunPage } from './run/run-page.tsx';
import { TryPage } from './try/try-page.tsx';

const VIEWS = { explore: ExplorePage, run: RunPage, try: TryPage };

export function App() {
  const View = VIEWS[page.value];
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src="icon.svg" alt="" width={26} height={26} />
          Weft
        </span>
        <nav aria-label="Pages">
          {(Object.keys(PAGES) as Page[]).map((name) => (
            <a key={name} href={addressOf(name)} aria-current={name === page.value ? 'page' : undefined}>
              {PAGES[name]}
            </a>
          ))}
        </nav>
        <p class="tagline">An ML compiler in this tab. Nothing leaves your browser.</p>
      </header>
      <View />
      <NoticeBar />
      <DropTarget />
    </>
  );
}
