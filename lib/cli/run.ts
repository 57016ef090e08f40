// Goes through the inputs of a run, and into each folder and zip file among them.
import { limitsFrom } from '../common/limits';
import { type Problem, RdfXmlError } from '../common/problems';
import type { Detection } from '../detect/detect';
import { refusal } from '../detect/diagnosis';
import { rowOf } from '../detect/formats';
import { NoRdf, UnreadableInput } from './failures';
import { InputFactory, type OpenInput } from './input';
import type { Request } from './options/arguments';
import type { Destination } from './output';
import { withHint } from './reports/hints';
import type { Messages } from './reports/messages';
import { Tally } from './reports/tally';
import { Content } from './sources/content';
import { download } from './sources/download';
import { checkEntry, mustBeChecked, withoutRdf } from './sources/entries';
import { folderEntries } from './sources/folder';
import { listedInputs } from './sources/list';
import { isFolder, isUrl, localOrigin, type Origin, type Source } from './sources/origin';
import { zipEntries } from './sources/zip';
import type { Stdio } from './stdio';

type Work = (input: OpenInput) => Promise<void>;
type OnProblem = (name: string, problem: Problem) => void;

/** What a command works with: its request, its inputs one after another, and its output. */
export class Run {
  readonly tally: Tally;
  /** Whether there may be more than one input. It is known once the first input is open. */
  isMany: boolean;
  /** Gets each warning, and the error that ends an input. `validate` puts its report here. */
  onProblem: OnProblem = (name, problem) => this.messages.problem(name, problem);
  private readonly factory: InputFactory;

  constructor(
    readonly request: Request,
    readonly stdio: Stdio,
    private readonly output: Destination,
    private readonly messages: Messages,
  ) {
    this.tally = new Tally(request);
    this.factory = new InputFactory(request);
    this.isMany = request.inputs.length > 1 || request.filesFrom !== undefined;
  }

  /** Must be awaited before the next call. */
  async write(text: string | Uint8Array): Promise<void> {
    if (text.length === 0) return;
    this.messages.beforeOutput();
    await this.output.write(text);
  }

  /** Works on each input in turn. A failure is reported, and shows in the exit code. */
  async eachInput(work: Work): Promise<void> {
    const { inputs, filesFrom } = this.request;
    const listed =
      filesFrom === undefined ? [] : await listedInputs(filesFrom, this.stdio, this.output);
    await this.visitAll(this.sources([...inputs, ...listed]), work);
  }

  private *sources(names: string[]): Generator<Source> {
    for (const name of names) {
      if (this.request.command === 'feed' || !isFolder(name)) {
        yield { name, open: () => this.originOf(name) };
        continue;
      }
      yield* folderEntries(name, this.request.base, this.output);
    }
  }

  private originOf(name: string): Origin | Promise<Origin> {
    if (!isUrl(name)) return localOrigin(name, this.stdio.openInput);
    return download(name, this.request.timeoutSeconds);
  }

  private async visitAll(
    sources: Iterable<Source> | AsyncIterable<Source>,
    work: Work,
  ): Promise<void> {
    for await (const source of sources) {
      await this.visit(source, work);
      // The other commands report on each input by itself, but `convert` writes one document.
      if (this.tally.hasFailed && this.request.command === 'convert') break;
    }
  }

  private async visit(source: Source, work: Work): Promise<void> {
    const { request, messages } = this;
    const { name } = source;
    this.isMany ||= source.entry !== undefined;
    let content: Content | undefined;
    let detection: Detection | undefined;
    try {
      const origin = await source.open();
      const onProgress = (read: number): void => messages.progress(name, read, origin.size);
      const { encoding, mode, embedded, concatenated = false, limits } = request.reading;
      content = new Content(name, origin, limitsFrom(limits), onProgress);
      const options = { encoding, mode, embedded, contentType: origin.contentType };
      detection = await content.detect(options, concatenated);
      if (detection.format === 'zip') await this.unzip(source, content, work);
      else await this.read(source, content, detection, work);
    } catch (error) {
      const isOfInput = error instanceof RdfXmlError || error instanceof NoRdf;
      // If the bytes ended in damage, such as cut gzip data, the damage is the true cause.
      const cause = isOfInput ? (content?.chunks.failure ?? error) : error;
      this.failed(source, cause, detection, content?.head);
    } finally {
      content?.close();
      messages.endOfInput(name);
    }
  }

  private async unzip(source: Source, content: Content, work: Work): Promise<void> {
    if (this.request.command === 'feed') {
      throw new UnreadableInput(`feed takes one input, and ${source.name} is a zip file.`);
    }
    const base = this.factory.baseOf(source, content);
    await this.visitAll(zipEntries(source.name, content, base), work);
    content.throwFailure();
  }

  private async read(
    source: Source,
    content: Content,
    detection: Detection,
    work: Work,
  ): Promise<void> {
    const { name } = source;
    const mayPassOver = this.mayPassOver(source);
    if (mayPassOver) checkEntry(name, detection, content.head, this.request);
    // --concatenated takes any bytes for text between documents, and would find no document here.
    if (this.request.reading.concatenated && rowOf(detection.format).isCompressed) {
      throw refusal(detection.format, 'rdfxml');
    }
    const onWarning = (warning: Problem): void => {
      if (mayPassOver && warning.code === 'no-block') {
        throw withoutRdf(name, detection.format);
      }
      // The failure that has cut the document off is reported, and one message is enough.
      if (warning.code === 'unexpected-end' && content.chunks.failure) return;
      if (warning.code === 'skipped-record') this.tally.skippedRecords++;
      this.onProblem(name, warning);
    };
    await work(this.factory.input(source, content, detection, onWarning));
    content.throwFailure();
    this.tally.inputsRead++;
  }

  private mayPassOver({ name, entry }: Source): boolean {
    return entry !== undefined && !mustBeChecked(name, this.request);
  }

  private failed(source: Source, error: unknown, detection?: Detection, head?: Uint8Array): void {
    const { name } = source;
    const isBadInput = error instanceof RdfXmlError;
    if (isBadInput && error.code === 'no-packet' && this.mayPassOver(source)) {
      this.failed(source, withoutRdf(name, detection!.format));
    } else if (error instanceof NoRdf) {
      this.messages.passedOver(name, error.message);
      this.tally.passedOver++;
    } else if (isBadInput) {
      const circumstances = { detection, head, isOneOfMany: this.isMany };
      this.onProblem(name, withHint(error, circumstances, this.request));
      if (error.code === 'limit-exceeded') this.tally.fail(1);
      else this.tally.failInput(1);
    } else if (error instanceof UnreadableInput) {
      this.messages.note(error.message);
      this.tally.failInput(2);
    } else {
      throw error;
    }
  }
}
