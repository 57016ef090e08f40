// Goes through the inputs of a run, and into each container among them, and enters each in the account.
import { limitsFrom } from '../common/limits';
import { errorAt, type Problem, RdfXmlError, START } from '../common/problems';
import type { Opening } from '../detect/detect';
import { rowOf } from '../detect/formats';
import { Account } from './account';
import { NotRead, UnreadableInput } from './failures';
import { Archive } from './inputs/archive';
import { claimOfInput, hostInPlaceOfRdf, mustBeRead, passOverUnlessRdf } from './inputs/claims';
import { Content } from './inputs/content';
import { Download } from './inputs/download';
import { folderEntries } from './inputs/folder';
import { baseOf, type OpenInput, openInput } from './inputs/input';
import { listedInputs } from './inputs/list';
import {
  isFolder,
  isUrl,
  localOrigin,
  type NamedInput,
  type Origin,
  withoutLogin,
} from './inputs/origin';
import { tarEntries } from './inputs/tar';
import { zipEntries } from './inputs/zip';
import type { Request } from './options/arguments';
import type { Destination } from './output';
import { withFlags, withHint } from './reports/hints';
import type { Messages } from './reports/messages';
import type { Stdio } from './stdio';

/** What a command works with: its request, its inputs one after another, and its output. */
export class Run {
  readonly account: Account;
  /** Whether there may be more than one input. It is known once the first input is open. */
  isMany: boolean;
  /** Takes each warning, and the error that ends an input. By default they go to standard error. */
  onProblem = (name: string, problem: Problem): void => this.messages.problem(name, problem);
  /** What the command does with each input. */
  private job!: (input: OpenInput) => Promise<void>;

  constructor(
    readonly request: Request,
    readonly stdio: Stdio,
    private readonly output: Destination,
    readonly messages: Messages,
  ) {
    this.account = new Account(request, output.replacesData ?? false);
    this.isMany = request.inputs.length > 1 || request['files-from'] !== undefined;
  }

  /** Must be awaited before the next call. */
  async write(text: string | Uint8Array): Promise<void> {
    if (text.length === 0) return;
    this.messages.beforeOutput();
    await this.output.write(text);
  }

  /** Works on each input in turn. A failure is reported, and shows in the exit code. */
  async eachInput(
    job: (input: OpenInput) => Promise<void>,
    { inputs, base }: Pick<Request, 'inputs' | 'base'> = this.request,
  ): Promise<void> {
    this.job = job;
    const list = this.request['files-from'];
    const listed = list === undefined ? [] : await listedInputs(list, this.stdio, this.output);
    await this.visitAll(this.namedInputs([...inputs, ...listed], base));
  }

  private *namedInputs(names: string[], base: string | undefined): Generator<NamedInput> {
    const { request } = this;
    for (const name of names) {
      const open = (): Origin | Promise<Origin> =>
        isUrl(name) ? new Download(name, request).open() : localOrigin(name, this.stdio.openInput);
      if (request.command !== 'feed' && isFolder(name))
        yield* folderEntries(name, base, this.output, request.command === 'format');
      else yield { name: withoutLogin(name), isEntry: false, base, open };
    }
  }

  private async visitAll(inputs: Iterable<NamedInput> | AsyncIterable<NamedInput>): Promise<void> {
    for await (const input of inputs) {
      await this.visit(input);
      // The other commands report on each input by itself, but `convert` writes one document.
      if (this.account.hasFailed && this.request.command === 'convert') break;
    }
  }

  private async visit(named: NamedInput): Promise<void> {
    const { request, messages } = this;
    const { name } = named;
    this.isMany ||= named.isEntry;
    let content: Content | undefined;
    let opening: Opening | undefined;
    try {
      const origin = await named.open();
      const onProgress = (read: number): void => messages.progress(name, read, origin.size);
      content = new Content(name, origin, limitsFrom(request.reading.limits), onProgress);
      opening = await content.opening({ contentType: origin.contentType, ...request.reading });
      const { format } = opening.detection;
      // `feed` reads no archive. It refuses a tar file as it refuses any other format.
      const isArchive = format === 'zip' || (format === 'tar' && request.command !== 'feed');
      if (isArchive && request.command !== 'format') await this.readArchive(named, content, format);
      else await this.read(named, content, opening);
    } catch (error) {
      const isOfInput = error instanceof RdfXmlError || error instanceof NotRead;
      // If the bytes ended in damage, such as cut gzip data, the damage is the true cause.
      const cause = isOfInput ? (content?.chunks.failure ?? error) : error;
      this.enterUnread(named, cause, opening);
    } finally {
      content?.close();
      messages.endOfInput(name);
    }
  }

  private async readArchive(
    named: NamedInput,
    content: Content,
    format: 'zip' | 'tar',
  ): Promise<void> {
    const { account, request } = this;
    if (request.command === 'feed') {
      throw new UnreadableInput(`feed takes one input, and ${named.name} is a zip file.`);
    }
    const archive = new Archive(named.name, content, baseOf(named, content.origin));
    const triedBefore = account.read + account.failed;
    await this.visitAll(format === 'zip' ? zipEntries(archive) : tarEntries(archive, account));
    if (account.read + account.failed > triedBefore) return;
    if (!mustBeRead(claimOfInput(named, content.origin, request), request)) return;
    const message = 'The input is meant to hold RDF, but it is an archive with no RDF in it.';
    throw errorAt(START, 'not-rdfxml', message);
  }

  private async read(named: NamedInput, content: Content, opening: Opening): Promise<void> {
    const { account, request } = this;
    const { origin, chunks } = content;
    const { format } = opening.detection;
    const claim = claimOfInput(named, origin, request);
    const isNeeded = mustBeRead(claim, request);
    if (named.isEntry && !isNeeded) passOverUnlessRdf(opening, request);
    // Whether reading it gives a result even if it gives no quad, as a valid empty graph does.
    let isResult = true;
    const onWarning = (warning: Problem): void => {
      if (warning.code === 'no-block') {
        // A sidecar without a block is what its name says, only empty.
        if (isNeeded && format !== 'xmp') throw hostInPlaceOfRdf(format);
        if (named.isEntry) throw new NotRead('it has no rdf:RDF in it', 'harmless');
        const isPage = rowOf(format).reader === 'page';
        // Two inputs that were both taken for pages must not come out as the same empty graph.
        if (isPage && request.command === 'diff') throw hostInPlaceOfRdf(format);
        if (isPage && isUrl(named.name)) isResult = false;
      } else if (warning.code === 'skipped-record') {
        account.skippedRecords++;
        if (request.command === 'convert') isResult = false;
      }
      // The failure that has cut the document off is reported, and one message is enough.
      if (warning.code !== 'unexpected-end' || !chunks.failure) this.report(named, warning);
    };
    try {
      await this.job(openInput(named, content, opening, claim, request, onWarning));
    } finally {
      if (origin.archive) origin.archive.expansion.earlierInput += chunks.length;
    }
    chunks.throwFailure();
    account.read++;
    account.hasResult ||= isResult;
  }

  /** Enters an input that has ended with an error in the account: as passed over, or as failed. */
  private enterUnread(named: NamedInput, error: unknown, opening: Opening | undefined): void {
    const { account, messages, request } = this;
    const claim = claimOfInput(named, undefined, request);
    const mayPassOver = named.isEntry && !mustBeRead(claim, request);
    if (error instanceof NotRead && (mayPassOver || error.kind === 'harmless')) {
      const seemsMeant = error.kind === 'notable' || (claim && request.command !== 'xmp');
      if (seemsMeant) messages.passedOver(named.name, error.message);
      account.passedOver++;
    } else if (error instanceof NotRead) {
      const message = `This entry is meant to hold RDF, but ${error.message}.`;
      this.report(named, errorAt(START, 'not-rdfxml', message).problem);
      account.failInput(1);
    } else if (error instanceof RdfXmlError && error.code === 'no-packet' && mayPassOver) {
      account.passedOver++;
    } else if (error instanceof RdfXmlError) {
      this.report(named, withHint(error, opening, this.isMany, request));
      account.failInput(1, error.code !== 'limit-exceeded');
    } else if (error instanceof UnreadableInput) {
      messages.note(error.message);
      account.failInput(2);
    } else {
      throw error;
    }
  }

  private report({ name }: NamedInput, problem: Problem): void {
    this.onProblem(name, withFlags(problem, this.request.command));
  }
}
