// Rewrites a file in the pretty layout, and checks that it still holds the same graph.
import type { ProblemCode } from '../common/problem-table';
import { type Position, type Problem, RdfXmlError, START } from '../common/problems';
import { diff } from '../diff/diff';
import type { ReadOptions } from '../read/options';
import { parse } from '../read/parse';
import type { TurtleSyntax } from '../read/router';
import { parseTurtle } from '../read/turtle/parse';
import { prettyTrees } from '../write/pretty';
import { TextQueue } from '../write/text-queue';
import type { DescriptionTrees, SubjectDescription } from '../write/trees';
import { withoutControls } from '../write/turtle';
import { printerFor } from '../write/writer';
import { XML_DECLARATION } from '../write/xml';
import { Decoder } from '../xml/text/decoder';
import { outerLabel, xmlLabel } from '../xml/text/encoding';
import { rdfXmlSource } from './rdfxml';
import { attach, OWN_SCHEME, OWN_URL, type Source, unformattable } from './source';
import { turtleSource } from './turtle';

const LINE_END = /\r\n?|\n/;
/** The warnings that say that some markup is ignored. A rewrite would delete that markup. */
const OF_IGNORED_MARKUP: ProblemCode[] = [
  'attribute-on-root',
  'missing-language',
  'needs-version',
  'unknown-parse-type',
  'unused-datatype',
];

const lines = (comments: string[]): string => comments.map((comment) => `${comment}\n`).join('');

function textBefore({ line, column }: Position, text: string): string {
  const before = text.split(LINE_END, line);
  before.push(before.pop()!.slice(0, column - 1));
  return before.join('\n');
}

/** A nested node has no line of its own to stand above, so its comments go to its root. */
function raiseComments(trees: DescriptionTrees, descriptions: SubjectDescription[]): void {
  const commented = descriptions.filter(
    ({ subject, comments }) => comments && trees.isAnonymous(subject),
  );
  const byQuads = new Map(commented.map(({ quads, comments }) => [quads, comments!]));
  for (const root of byQuads.size > 0 ? trees.roots : []) {
    const tree = [root.quads];
    for (const { object } of eachOf(tree)) {
      const nested = trees.nestedQuads(object);
      if (nested === undefined) continue;
      tree.push(nested);
      attach(byQuads.get(nested) ?? [], root);
    }
  }
}

/** Unlike `flat`, this also goes through the lists that are added meanwhile. */
function* eachOf<Item>(lists: Item[][]): Generator<Item> {
  for (const list of lists) yield* list;
}

function printed(source: Source, isXml: boolean): string {
  const text = new TextQueue(isXml ? undefined : withoutControls);
  const options = { pretty: true, references: source.references() };
  const printer = printerFor(isXml ? 'rdfxml' : 'trig', text, options);
  // The first name of a namespace is the one that is used. Sorting makes that the same in a second
  // run, and puts the empty name last.
  const names = [...source.prefixes.keys()].sort();
  if (names[0] === '') names.push(names.shift()!);
  for (const name of names) printer.prefixes!.keep(name, source.prefixes.get(name)!);
  const { all } = source.descriptions;
  for (const { quads } of all) for (const quad of quads) printer.check?.(quad);
  const trees = prettyTrees(all, printer.nesting, { labelPrefix: 'b', leading: [] });
  raiseComments(trees, all);
  printer.print(trees);
  printer.end!();
  return text.takeAll().replace(XML_DECLARATION, isXml ? '' : '$&');
}

/** A file in the pretty layout. `syntax` is undefined for RDF/XML. */
export class Formatted {
  /** In the line ends of the original, to be saved as UTF-8. */
  readonly text: string;
  private readonly source: Source;
  private readonly options: ReadOptions;

  constructor(
    file: Uint8Array,
    private readonly syntax: TurtleSyntax | undefined,
    given: ReadOptions,
  ) {
    const onWarning = (warning: Problem): void => {
      given.onWarning?.(warning);
      if (!OF_IGNORED_MARKUP.includes(warning.code)) return;
      throw unformattable(warning, 'the markup here is no part of the graph, and would be lost');
    };
    this.options = { ...given, baseIRI: OWN_URL, onWarning: undefined };
    const options = { ...this.options, onWarning };
    this.source = syntax ? turtleSource(file, syntax, options) : rdfXmlSource(file, options);
    const decoder = new Decoder(syntax ? (outerLabel(file, {}) ?? 'utf-8') : xmlLabel(file, {}));
    const old = decoder.write(file);
    const mark = old.startsWith('\uFEFF') ? '\uFEFF' : '';
    const { start } = this.source;
    const text = start && this.laidOut(textBefore(start, old.slice(mark.length)));
    this.text =
      text === undefined ? old : mark + text.replaceAll('\n', LINE_END.exec(old)?.[0] ?? '\n');
  }

  /** Throws unless the text reads back as the graph of the original. */
  verify(): void {
    const { text, options } = this;
    const before = this.source.descriptions.all.flatMap(({ quads }) => quads);
    let after;
    try {
      after = this.syntax ? parseTurtle(text, options) : parse(text, options);
    } catch (error) {
      if (!(error instanceof RdfXmlError)) throw error;
      throw unformattable(START, `the new text could not be read back (${error.code})`);
    }
    const { removed, added } = diff(before, after);
    if (removed.length + added.length === 0) return;
    throw unformattable(START, 'the new text would hold another graph');
  }

  /** `opening` is the text before the first directive, statement or element. */
  private laidOut(opening: string): string {
    const { source } = this;
    const isXml = this.syntax === undefined;
    const body = printed(source, isXml);
    if (body.includes(OWN_SCHEME)) {
      throw unformattable(START, 'it has a relative IRI that could not stay relative');
    }
    const kept = opening.replace(/^\s*(?:<\?xml\s[^>]*>\s*)?/, '').replace(/(?<=\n)[ \t]+$/, '');
    const head = (isXml ? XML_DECLARATION : '') + kept + lines(source.openingComments);
    const closing = source.looseComments.length > 0 ? `\n${lines(source.looseComments)}` : '';
    return `${head}${body.trim()}\n${closing}`;
  }
}
