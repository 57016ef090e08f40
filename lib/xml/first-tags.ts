// A quick look at the first tags of what may be XML, through saxes. It serves to tell what an input
// is, so it reports nothing: it passes over the faults that lenient mode repairs, and stops at others.
import type { SaxesParser, SaxesTagNS } from 'saxes';
import { DEFAULT_LIMITS, Limiter } from '../common/limits';
import { usualNamespaceOf, XMLNS } from '../common/namespaces';
import { type Position, RdfXmlError, Reporter, START } from '../common/problems';
import { DtdReader, emptyDtd } from './dtd/dtd';
import type { Tag, XmlDialect, XmlName } from './events';
import { spellingOf } from './scan/spellings';
import { REFERENCE } from './syntax';
import { REPLACEMENT } from './text/decoder';

type Parser = SaxesParser<{ xmlns: true }>;

export interface TagVisitor {
  /** The name of an element as it is written, even if its start tag then turns out to be broken. */
  name(qname: string): void;
  /** `end` is the place of the tag's ">". Returns whether to read on. */
  startElement(tag: Tag, end: Position): boolean;
  endElement(): void;
  instruction(target: string, body: string): void;
}

/** The errors of saxes have no codes. These are its words for the faults that lenient mode repairs. */
const REPAIRED = new RegExp(
  [
    'declaration must be at the start',
    'duplicate attribute',
    'unbound namespace prefix',
    'undefine prefix',
    'malformed comment',
    'character entity',
    'processing instruction name',
    'disallowed in char data',
    'in tag name$',
  ].join('|'),
);
/** saxes would take everything from such an "&" to the next ";" for the name of an entity. */
const BARE_AMPERSAND = new RegExp(`&(?!(?:${REFERENCE});)`, 'g');
const FORBIDDEN = /[\0-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/g;
/** Invalid bytes, and a second byte order mark, which saxes would take for the first. */
const NO_CHARACTER = /^\uFEFF|\p{Cs}/gu;
/** saxes seeks each prefix in all open elements, which takes quadratic time in deep documents. */
const DEEPEST = 64;
const NO_ATTRIBUTES = { count: 0, names: [], values: [] };
const DONE = Symbol('done');

export function visitFirstTags(text: string, dialect: XmlDialect, visitor: TagVisitor): void {
  // Loaded only now, since a program that only parses may never need it.
  const { SaxesParser } = require('saxes') as typeof import('saxes');
  const resolvePrefix = (prefix: string): string | undefined =>
    usualNamespaceOf(prefix) ?? dialect.meantNamespace?.(prefix, undefined);
  const parser: Parser = new SaxesParser({ xmlns: true, resolvePrefix });
  const declareDefaults = applyDtd(parser);
  let depth = 0;
  parser.on('opentagstart', ({ name, ns }) => {
    visitor.name(name);
    declareDefaults(name, ns);
  });
  parser.on('opentag', (tag) => {
    const end = { line: parser.line, column: parser.column };
    if (!visitor.startElement(asTag(tag, parser, dialect), end) || ++depth > DEEPEST) throw DONE;
  });
  parser.on('closetag', () => {
    visitor.endElement();
    if (--depth === 0) throw DONE;
  });
  parser.on('processinginstruction', ({ target, body }) => visitor.instruction(target, body));
  parser.on('error', ({ message }) => {
    // A bad name inside the root is a stray "<" in text. A bad name of the root is not XML at all.
    if (!REPAIRED.test(message) || (depth === 0 && message.endsWith('in tag name'))) throw DONE;
  });
  try {
    parser.write(
      text.replace(FORBIDDEN, '').replace(NO_CHARACTER, REPLACEMENT).replace(BARE_AMPERSAND, '~'),
    );
  } catch (thrown) {
    if (thrown !== DONE && !(thrown instanceof RdfXmlError)) throw thrown;
  }
}

/**
 * saxes does not read a DTD, but ontologies often spell their namespaces with its entities. Returns
 * a function that adds the namespaces which the DTD declares for an element by default.
 */
function applyDtd(parser: Parser): (element: string, namespaces: Record<string, string>) => void {
  const reporter = new Reporter({ mode: 'lenient' });
  const limiter = new Limiter(DEFAULT_LIMITS, reporter.position, () => 0);
  const dtd = emptyDtd(reporter, limiter, () => parser.xmlDecl.version === '1.1');
  parser.on('doctype', (text) => new DtdReader(text, START, dtd).doctypeDecl());
  const get = (_: object, name: string): string =>
    dtd.entities.resolve(name, false, reporter.position) ?? '';
  parser.ENTITIES = new Proxy({}, { get });
  return (element, namespaces) => {
    const { names, values } = dtd.attributeLists.apply(spellingOf(element), NO_ATTRIBUTES);
    for (const [index, { isDeclaration, prefix, local }] of names.entries()) {
      if (isDeclaration) namespaces[prefix === '' ? '' : local] = values[index]!;
    }
  };
}

function asTag(tag: SaxesTagNS, parser: Parser, dialect: XmlDialect): Tag {
  const meant = (prefix: string): string | undefined => {
    const written = parser.resolve(prefix);
    return dialect.meantNamespace?.(prefix, written) ?? written ?? (prefix === '' ? '' : undefined);
  };
  const nameOf = (
    { name, prefix, local }: Pick<SaxesTagNS, 'name' | 'prefix' | 'local'>,
    namespace: string | undefined,
  ): XmlName => ({ qname: name, prefix, local, namespace, memo: undefined });
  return {
    name: nameOf(tag, meant(tag.prefix)),
    attributes: Object.values(tag.attributes)
      .filter(({ uri }) => uri !== XMLNS)
      .map((each) => ({
        name: nameOf(each, each.prefix && meant(each.prefix)),
        value: each.value,
      })),
    declarations: Object.keys(tag.ns).map((prefix) => ({ prefix, namespace: meant(prefix)! })),
    selfClosing: tag.isSelfClosing,
  };
}
