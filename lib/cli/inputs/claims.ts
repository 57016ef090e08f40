// Which inputs may be passed over. One that claims to be RDF must be read, or else it has failed.
import { basename } from 'node:path';
import { errorAt, type RdfXmlError, START } from '../../common/problems';
import type { Opening } from '../../detect/detect';
import { SAVED_PAGE } from '../../detect/diagnosis';
import { type Format, rowOf } from '../../detect/formats';
import { type Claim, claimOf } from '../../read/router';
import { NotRead } from '../failures';
import type { Request } from '../options/arguments';
import type { NamedInput, Origin } from './origin';

const IN_OTHER_TEXT = 'its rdf:RDF stands in other XML (--embedded) or in text (--concatenated)';

/** The syntax that an input claims to be in: by --from, by its name or by its content type. */
export function claimOfInput(
  { name, isEntry }: NamedInput,
  origin: Origin | undefined,
  { from }: Request,
): Claim | undefined {
  // A download has a second name, the URL that it was redirected to.
  if (!isEntry) return from ?? claimOf(name, origin?.contentType) ?? claimOf(origin?.url ?? '');
  // macOS and editors put hidden files beside real ones, under nearly the same name.
  return basename(name).startsWith('.') ? undefined : (from ?? claimOf(basename(name)));
}

const readsGraphs = (command: string): boolean =>
  ['convert', 'validate', 'diff', 'format'].includes(command);

/** Whether the command is there to read the syntax that is claimed. */
export function mustBeRead(claim: Claim | undefined, { command }: Request): boolean {
  return claim !== undefined && readsGraphs(command);
}

/**
 * Throws `NotRead` for an entry that need not be read, unless its opening shows RDF that the command
 * can read. A host is always read, since only reading it shows whether it holds a block.
 */
export function passOverUnlessRdf(opening: Opening, { command, reading }: Request): void {
  const { format } = opening.detection;
  const { name, reader, isCompressed } = rowOf(format);
  if (command === 'detect' || format === 'rdfxml' || reader !== undefined) return;
  if (reading.concatenated ? opening.mentionsRdf : reading.embedded && opening.startsAsXml) return;
  if (format === 'unknown' && opening.seemsRdfXml) return;
  if (readsGraphs(command) && opening.hasTurtleStatement) return;
  if (command !== 'xmp' && opening.mentionsRdf) throw new NotRead(IN_OTHER_TEXT, 'notable');
  throw new NotRead(`it looks like ${name}`, isCompressed ? 'notable' : 'usual');
}

/** The error for a host without a block, such as a web page that was saved under the name a.owl. */
export function hostInPlaceOfRdf(format: Format): RdfXmlError {
  const { name, reader } = rowOf(format);
  const message = `The input is meant to hold RDF, but it looks like ${reader === 'page' ? 'a web page' : name}, and has no rdf:RDF in it.`;
  return errorAt(START, 'no-block', reader === 'page' ? `${message} ${SAVED_PAGE}` : message);
}
