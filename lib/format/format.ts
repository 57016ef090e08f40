// Rewrites a file in the pretty layout, with all that it holds besides its graph.
import type * as RDF from '@rdfjs/types';
import type { ProblemCode } from '../common/problem-table';
import { type Position, type Problem, START } from '../common/problems';
import type { ReadOptions } from '../read/options';
import type { TurtleSyntax } from '../read/router';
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
import { verify } from './verify';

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

/** Escapes the controls in Turtle, except in comments, which have no escapes. */
function withEscapes(turtle: string): string {
  return turtle.replace(/^ *#.*|([\x7F-\x9F])/gm, (all, control) =>
    control ? withoutControls(all) : all,
  );
}

/** A nested node has no line of its own to stand above, so its comments go to its root. */
function raiseComments(trees: DescriptionTrees, nested: SubjectDescription[]): void {
  const commented = nested.filter(({ comments }) => comments !== undefined);
  const byQuads = new Map(commented.map(({ quads, comments }) => [quads, comments!]));
  for (const root of byQuads.size > 0 ? trees.roots : []) {
    const tree = [root.quads];
    for (const quads of tree) {
      for (const { object } of quads) {
        const inner = trees.nestedQuads(object);
        if (inner === undefined) continue;
        tree.push(inner);
        attach(byQuads.get(inner) ?? [], root);
      }
    }
  }
}

/** The directives and statements, and all quads, with those of the roots in the order of the text. */
function printed(source: Source, isXml: boolean): { body: string; quads: RDF.Quad[] } {
  const text = new TextQueue();
  const options = { pretty: true, references: source.references() };
  const printer = printerFor(isXml ? 'rdfxml' : 'trig', text, options);
  for (const [name, namespace] of source.prefixesByUse()) printer.prefixes!.keep(name, namespace);
  const { all } = source.descriptions;
  for (const { quads } of all) for (const quad of quads) printer.check?.(quad);
  const trees = prettyTrees(all, printer.nesting, { labelPrefix: 'b', leading: [] });
  const roots = new Set(trees.roots);
  const nested = all.filter((description) => !roots.has(description));
  raiseComments(trees, nested);
  printer.print(trees);
  printer.end!();
  const whole = text.takeAll();
  const body = isXml ? whole.slice(XML_DECLARATION.length) : withEscapes(whole);
  if (body.includes(OWN_SCHEME)) {
    throw unformattable(START, 'it has a relative IRI that could not stay relative');
  }
  return { body: body.trim(), quads: [...roots, ...nested].flatMap(({ quads }) => quads) };
}

/** Puts `body` between what opens and closes the file, and gives it the line ends of the `old` text. */
function framed(body: string, source: Source, old: string, isXml: boolean): string {
  const mark = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  const opening = textBefore(source.start!, old.slice(mark.length))
    .replace(/^\s*(?:<\?xml\s[^>]*>\s*)?/, isXml ? XML_DECLARATION : '')
    .replace(/(?<=\n)[ \t]+$/, '');
  const closing = source.looseComments.length > 0 ? `\n${lines(source.looseComments)}` : '';
  const text = `${mark}${opening}${lines(source.openingComments)}${body}\n${closing}`;
  const [lineEnd = '\n'] = LINE_END.exec(old) ?? [];
  return lineEnd === '\n' ? text : text.replaceAll('\n', lineEnd);
}

/**
 * The file in the pretty layout and in UTF-8, or undefined if it is so already. `syntax` is undefined
 * for RDF/XML.
 */
export function formatted(
  file: Uint8Array,
  syntax: TurtleSyntax | undefined,
  given: ReadOptions,
): Uint8Array | undefined {
  const isXml = syntax === undefined;
  const onWarning = (warning: Problem): void => {
    given.onWarning?.(warning);
    if (!OF_IGNORED_MARKUP.includes(warning.code)) return;
    throw unformattable(warning, 'the markup here is no part of the graph, and would be lost');
  };
  const options = { ...given, baseIRI: OWN_URL, onWarning };
  const source = isXml ? rdfXmlSource(file, options) : turtleSource(file, syntax, options);
  if (source.start === undefined) return undefined;
  const { body, quads } = printed(source, isXml);
  const decoder = new Decoder(isXml ? xmlLabel(file, {}) : (outerLabel(file, {}) ?? 'utf-8'));
  const result = new TextEncoder().encode(framed(body, source, decoder.write(file), isXml));
  if (result.length === file.length && result.every((byte, at) => byte === file[at]))
    return undefined;
  verify(result, isXml, { ...options, onWarning: undefined }, quads);
  return result;
}
