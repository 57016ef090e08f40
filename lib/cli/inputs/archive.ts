// What zip and tar files have in common: the names and URLs of their entries, and bounds on bombs.
import { posix } from 'node:path';
import { limitError } from '../../common/limits';
import { errorAt, RdfXmlError, START } from '../../common/problems';
import { claimOf } from '../../read/router';
import { NotRead, reasonOf, UnreadableInput } from '../failures';
import { displayName } from '../reports/messages';
import type { Content } from './content';
import { type ArchiveBudget, type NamedInput, type Origin, urlUnder } from './origin';

/** Grid models come as zip files in a zip file. Without a bound, a zip file could hold itself. */
const DEEPEST_NESTING = 4;
/** The most that deflate can multiply a size by. Only overlapping or nested entries give more. */
const HIGHEST_RATIO = 1032;

const LINK = 'it is a link, which is not followed in an archive';

/** Nothing is lost with a link to another entry that claims to be RDF, and so must itself be read. */
export function unfollowedLink(path: string, target = ''): NotRead {
  const isOutside = target.startsWith('/') || posix.join(path, '..', target).startsWith('..');
  return new NotRead(LINK, !isOutside && claimOf(target) ? 'harmless' : 'usual');
}

/** Words the error of the library that reads an archive. Our own errors stay as they are. */
export function damaged(subject: string, error: unknown): Error {
  if (error instanceof RdfXmlError || error instanceof UnreadableInput) return error;
  const reason = reasonOf(error).replace(/[.?]$/, '');
  return errorAt(START, 'corrupt-file', `${subject} is cut off or damaged: ${reason}.`);
}

function outermostBudget({ origin, raw, limits }: Content): ArchiveBudget {
  let spent = 0;
  const spend = (bytes: number): void => {
    const allowance = Math.max(limits.inflatedBytes, HIGHEST_RATIO * (origin.size || raw.length));
    if ((spent += bytes) > allowance) throw limitError(limits, 'inflatedBytes', START);
  };
  return { depth: 0, spend, expansion: { added: 0, earlierInput: 0 } };
}

/** An archive that is being read. */
export class Archive {
  readonly budget: ArchiveBudget;

  constructor(
    private readonly name: string,
    readonly content: Content,
    private readonly base: string | undefined,
  ) {
    const outer = content.origin.archive ?? outermostBudget(content);
    this.budget = { ...outer, depth: outer.depth + 1 };
    if (this.budget.depth <= DEEPEST_NESTING) return;
    const message = `Archives are nested more than ${DEEPEST_NESTING} deep. Unpack the outer ones.`;
    throw errorAt(START, 'limit-exceeded', message);
  }

  /** The entry lies under the archive whatever its path says, even if that starts with "/" or "..". */
  entry(written: Buffer, open: () => Origin | Promise<Origin>): NamedInput {
    const path = Buffer.from(posix.normalize(`/${written.toString('latin1')}`).slice(1), 'latin1');
    const url = urlUnder(this.content.origin.url, path);
    return {
      name: `${this.name === '-' ? displayName('-') : this.name}/${path.toString()}`,
      isEntry: true,
      base: urlUnder(this.base, path),
      open: async () => ({ ...(await open()), url, archive: this.budget }),
    };
  }
}
