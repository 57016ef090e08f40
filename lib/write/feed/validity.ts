// Makes a feed valid by asking the validator, so that the rules of RSS are stated only once.
import type { Problem } from '../../common/problems';
import { parseDate, W3CDTF } from '../../feed/dates';
import { validateFeed } from '../../validate/feed';
import { unwritable } from '../printer';
import { type FeedElement, FeedPrinter, NONSTANDARD } from './elements';
import { inField } from './field-errors';

const ENTRY = /^(?:items\[\d+\]|image|textInput)\./;
/** No other name would make a feed valid whose address is not. It is written as it is given. */
const ADDRESSES = ['about', 'link', 'url'];
const TEXTS = ['title', 'description', 'name', 'content', 'creators', 'subjects'];
const IN_MODULES = ['dc.creator', 'dc.subject', 'contentModule.encoded'];
const USUAL_FIELDS = new Set([...ADDRESSES, ...TEXTS, ...IN_MODULES]);

/** Prints the elements. Each that the validator rejects is first renamed, and so keeps its value. */
export function validDocument(elements: FeedElement[]): string {
  for (;;) {
    const printer = new FeedPrinter();
    const text = printer.document(elements);
    if (printer.printed.every(isSurelyValid)) return text;
    const faults = faultsOf(text, printer.printed);
    if (faults.length === 0) return text;
    if (faults.filter(rename).length > 0) continue;
    const { field, message } = faults[0]!;
    inField(field, () => {
      throw unwritable(message);
    });
  }
}

type Printed = FeedPrinter['printed'][number];
type Fault = Printed & Pick<Problem, 'message'>;

/** Validating takes twice as long as writing, so a feed of only the usual fields is spared it. */
function isSurelyValid({ element: { content }, field }: Printed): boolean {
  const name = field.replace(ENTRY, '');
  if (name === 'date' || name === 'dc.date')
    return typeof content === 'string' && W3CDTF.test(content) && !!parseDate(content);
  return USUAL_FIELDS.has(name);
}

function faultsOf(text: string, printed: Printed[]): Fault[] {
  // The limit protects readers from input that they do not trust. A long text is no fault.
  const problems = validateFeed(text, { limits: { valueLength: Infinity } });
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return [];
  // The printer indents each start tag on a line of its own, and escapes "<" in text.
  let index = 0;
  const byLine = text.split('\n').map((line) => printed[/^ +<[^/]/.test(line) ? index++ : -1]);
  return errors.flatMap(({ line, code, message }) => {
    const place = byLine[line - 1] ?? printed[0]!;
    // The caller may leave out a title or a link, and then gets a feed without it.
    const isLeftOut = place.element.isStructure && code.startsWith('missing-');
    return isLeftOut || ADDRESSES.includes(place.field.replace(ENTRY, ''))
      ? []
      : { ...place, message };
  });
}

/** Renames the attribute that the message names, or else the element. False if it cannot. */
function rename({ element, message }: Fault): boolean {
  const { attributes = {} } = element;
  const iri = Object.keys(attributes).find(
    (each) => !each.startsWith(NONSTANDARD) && message.includes(`${each.split(/[/#]/).at(-1)}"`),
  );
  if (iri !== undefined) {
    attributes[NONSTANDARD + iri] = attributes[iri]!;
    delete attributes[iri];
    return true;
  }
  if (element.isStructure || element.iri.startsWith(NONSTANDARD)) return false;
  element.iri = NONSTANDARD + element.iri;
  return true;
}
