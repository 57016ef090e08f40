// Joins the parts of the page: any change of the input is read again, and the views show the result.
import { type BinaryFile, type Settings, tooLarge } from './input';
import { find } from './page/dom';
import { Draft } from './page/draft';
import { Editor } from './page/editor';
import { FIRST_EXAMPLE, offerExamples } from './page/examples';
import { Files } from './page/files';
import { fragmentOf, sharedIn } from './page/links';
import { announce, complain, dismiss, messageOf } from './page/notices';
import { outdateProblems, showMessage, showProblems } from './page/problems';
import { Results } from './page/results';
import { copy } from './page/saving';
import { Session } from './page/session';
import { FeedView, XmpView } from './views/fields';
import { GraphView } from './views/graph';
import { OutputView } from './views/output';
import { TriplesView } from './views/triples';

/** How long typing has to pause, in milliseconds, before the text is read. */
const PAUSE = 200;

const controls = {
  readAs: find<HTMLSelectElement>('#read-as'),
  mode: find<HTMLSelectElement>('#mode'),
  baseIRI: find<HTMLInputElement>('#base'),
};
/** While this is set, it is the input, and its card covers the editor. */
let file: BinaryFile | undefined;
let pauseTimer: number | undefined;

const session = new Session();
const draft = new Draft((kept) => {
  load(kept.text, kept);
  editor.focus();
});
const editor = new Editor({
  edited(isEmpty) {
    draft.isEdited = !isEmpty;
    changed(PAUSE);
  },
  moved: (cursor) => triples.follow(cursor),
  refusedAsTooLarge: () => complain(tooLarge('This text')),
});
const triples = new TriplesView(session, (span) => editor.showSource(span));
const results = new Results({
  triples,
  graph: new GraphView(session),
  output: new OutputView(session),
  feed: new FeedView(session),
  xmp: new XmpView(session),
});
const files = new Files({
  opened: (content, readAs) => load(content, { readAs }),
  unlocked: useFile,
  closed() {
    useFile(undefined);
    editor.focus();
  },
});

function settings(): Settings {
  const { readAs, mode, baseIRI } = controls;
  return { readAs: readAs.value, mode: mode.value, baseIRI: baseIRI.value.trim() } as Settings;
}

function changed(delay: number): void {
  session.outdate();
  results.outdate();
  // The link in the address bar no longer holds what the page shows.
  if (location.hash) setFragment('');
  clearTimeout(pauseTimer);
  pauseTimer = window.setTimeout(() => read().catch(failed), delay);
}

async function read(): Promise<void> {
  const content = file ?? editor.text;
  outdateProblems();
  const summary = await session.read({ content, ...settings() });
  const isEmpty = content === '';
  if (isEmpty) showMessage('There is nothing to read yet.');
  else showProblems(summary, file ? undefined : (problem) => editor.goTo(problem));
  editor.underline(file || isEmpty ? [] : summary.problems);
  if (file) files.askForPassword(summary);
  else editor.highlightAs(summary.route === 'turtle' ? 'turtle' : 'xml');
  results.show(summary);
}

function failed(cause: unknown): void {
  showMessage(`The input could not be read. ${messageOf(cause)}`, 'error');
  results.showNothing();
}

function useFile(given: BinaryFile | undefined): void {
  file = given;
  find('#card').hidden = file === undefined;
  find('#editor').hidden = file !== undefined;
  results.reset();
  changed(0);
}

function load(content: string | BinaryFile, given: Partial<Settings>): void {
  dismiss();
  files.cancel();
  const isText = typeof content === 'string';
  if (isText && draft.isEdited) draft.keep({ text: editor.text, ...settings() });
  for (const name of ['readAs', 'mode', 'baseIRI'] as const) {
    controls[name].value = given[name] ?? controls[name].value;
  }
  if (isText) {
    editor.replace(content);
    draft.isEdited = false;
  }
  useFile(isText ? undefined : content);
  showMessage('Reading…');
}

function setFragment(fragment: string): void {
  history.replaceState(null, '', location.pathname + location.search + fragment);
}

async function share(): Promise<void> {
  if (file) return complain('A link can hold only the text in the editor, and not this file.');
  setFragment(await fragmentOf({ text: editor.text, ...settings() }));
  draft.isEdited = false;
  const isCopied = await copy(location.href);
  announce(isCopied ? 'A link to this document is copied.' : 'The link is in the address bar.');
}

/** False if the address holds no document. */
async function followLink(): Promise<boolean> {
  const { hash } = location;
  const shared = await sharedIn(hash);
  if (shared === undefined) return false;
  load(shared.text, shared);
  setFragment(hash);
  return true;
}

async function start(): Promise<void> {
  try {
    if (!(await followLink())) load(FIRST_EXAMPLE, {});
  } catch (cause) {
    load('', {});
    complain(cause);
  }
}

offerExamples((text) => load(text, { readAs: 'detect' }));
controls.readAs.onchange = controls.mode.onchange = () => changed(0);
controls.baseIRI.oninput = () => changed(PAUSE);
find('#share').onclick = () => share().catch(complain);
find('#dismiss').onclick = dismiss;
window.onhashchange = () => followLink().catch(complain);
void start();
