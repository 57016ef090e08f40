import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { xml } from '@codemirror/lang-xml';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { turtle } from '@codemirror/legacy-modes/mode/turtle';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import {
  Compartment,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
} from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Position, Problem } from 'rdfxml-kit';
import { LARGEST_INPUT, type Span } from '../input';
import { find } from './dom';

export interface EditorEvents {
  edited(isEmpty: boolean): void;
  /** The user has moved the cursor, or typed. */
  moved(cursor: number): void;
  refusedAsTooLarge(): void;
}

const LANGUAGES = { xml: xml(), turtle: StreamLanguage.define(turtle) };
const COLOURS = HighlightStyle.define([
  { tag: [tags.tagName, tags.keyword, tags.variableName], color: 'var(--name)' },
  { tag: [tags.attributeName, tags.atom], color: 'var(--attribute)' },
  { tag: [tags.string, tags.character], color: 'var(--literal)' },
  { tag: [tags.comment, tags.meta, tags.angleBracket], color: 'var(--muted)' },
]);
/** What a problem's underline covers: a name with its "<" or its value, or else one word. */
const TOKEN = /^(?:[^\s<>"']+\s*=\s*(?:"[^"]*"|'[^']*')|<[^\s<>"]*>?|[^\s<>]+)/;
const LONGEST_UNDERLINE = 120;

const setSource = StateEffect.define<Span>();
/** Marks the source of the picked triple, until the user next does something in the editor. */
const sourceMark = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection }) {
    const span = effects.find((effect) => effect.is(setSource))?.value;
    if (span === undefined) return docChanged || selection ? Decoration.none : marks;
    if (span.from === span.to) return Decoration.none;
    return Decoration.set(Decoration.mark({ class: 'picked' }).range(span.from, span.to));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private readonly language = new Compartment();

  constructor(private readonly events: EditorEvents) {
    this.view = new EditorView({ parent: find('#editor'), extensions: this.extensions() });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** It is an edit like any other, so Undo brings back the text that it replaces. */
  replace(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of('full'),
    });
  }

  focus(): void {
    this.view.focus();
  }

  highlightAs(name: keyof typeof LANGUAGES): void {
    if (this.language.get(this.view.state) === LANGUAGES[name]) return;
    this.view.dispatch({ effects: this.language.reconfigure(LANGUAGES[name]) });
  }

  underline(problems: Problem[]): void {
    const diagnostics = problems.map((problem) => {
      const { severity, message, code } = problem;
      return { ...this.tokenAt(problem), severity, message, source: code };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(position: Position): void {
    const { from } = this.tokenAt(position);
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    this.view.dispatch({ selection: { anchor: from }, effects, userEvent: 'select' });
    this.view.focus();
  }

  showSource(span: Span): void {
    const effects = [setSource.of(span), EditorView.scrollIntoView(span.from, { y: 'center' })];
    this.view.dispatch({ selection: { anchor: span.from }, effects });
  }

  private tokenAt({ line, column }: Position): Span {
    const { doc } = this.view.state;
    const { from: lineStart, to: lineEnd } = doc.line(Math.min(line, doc.lines));
    const from = Math.min(lineStart + column - 1, lineEnd);
    const rest = doc.sliceString(from, Math.min(from + LONGEST_UNDERLINE, lineEnd));
    return { from, to: from + (TOKEN.exec(rest)?.[0].length ?? Math.min(rest.length, 1)) };
  }

  private updated({ docChanged, transactions, state }: ViewUpdate): void {
    if (docChanged) this.events.edited(state.doc.length === 0);
    const isByUser = ['select', 'input', 'delete', 'move', 'undo', 'redo'].some((event) =>
      transactions.some((transaction) => transaction.isUserEvent(event)),
    );
    if (!isByUser) return;
    // In the space before or after the content of a line, the cursor counts as on that content.
    const { head } = state.selection.main;
    const { from, to, text } = state.doc.lineAt(head);
    const [first, last] = [to - text.trimStart().length, from + text.trimEnd().length - 1];
    this.events.moved(Math.max(first, Math.min(head, last)));
  }

  private extensions(): Extension {
    return [
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      placeholder('Paste RDF/XML, RSS 1.0 or Turtle here, or drop a file.'),
      this.language.of(LANGUAGES.xml),
      syntaxHighlighting(COLOURS),
      sourceMark,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Document', tabindex: '0' }),
      EditorView.updateListener.of((update) => this.updated(update)),
      // CodeMirror would insert a dropped file as UTF-8. The page opens it instead.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
      EditorState.transactionFilter.of((transaction) => {
        if (transaction.newDoc.length <= LARGEST_INPUT) return transaction;
        this.events.refusedAsTooLarge();
        return [];
      }),
    ];
  }
}
