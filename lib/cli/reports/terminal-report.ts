// The report of `validate` for a person at a terminal.
import type { Problem } from '../../common/problems';
import { rowOf } from '../../detect/formats';
import { pageOf } from '../../embedded/html/text';
import { routeOf } from '../../read/router';
import { counted } from '../account';
import type { OpenInput } from '../inputs/input';
import { excerpt } from './excerpt';
import { problemLine } from './messages';
import type { Report, Totals } from './reports';
import { SourceWindow } from './source-window';

const COLOURS = { error: '1;31', warning: '1;33', gutter: '2', clean: '32' };
/** These problems concern the whole input, although their position is 1:1. */
const WITHOUT_PLACE: Problem['code'][] = [
  'no-block',
  'corrupt-file',
  'empty-input',
  'unknown-encoding',
];

export const wantsColour = (): boolean => !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export class TerminalReport implements Report {
  private readonly hasColour = wantsColour();
  private source: { name: string; window: SourceWindow } | undefined;

  constructor(
    private readonly isQuiet: boolean,
    private readonly columns: number,
  ) {}

  watch(input: OpenInput): OpenInput {
    const { name, options, detection } = input;
    const route = routeOf(detection.format, options);
    // The places in a PDF or an image are those within its packet, and other bytes are no text.
    const isBinary = route === 'packets' || route === 'scan' || rowOf(detection.format).signature;
    const window = new SourceWindow(options);
    this.source = isBinary ? undefined : { name, window };
    if (isBinary) return input;
    const whole = async (): Promise<Uint8Array> => {
      const bytes = await input.whole();
      if (route === 'page') {
        window.append(pageOf(bytes, options, false).text);
      } else {
        window.write(bytes);
        window.end();
      }
      return bytes;
    };
    return { ...input, chunks: window.watch(input.chunks), whole };
  }

  problem(name: string, problem: Problem): string {
    const { severity, code } = problem;
    const label = `${severity} ${code}`;
    const heading = problemLine(name, problem).replace(
      `: ${label}`,
      `: ${this.paint(severity, label)}`,
    );
    const hasSource = this.source?.name === name && !WITHOUT_PLACE.includes(code);
    const line = hasSource ? this.source?.window.lineAt(problem) : undefined;
    if (line === undefined) return heading;
    const gutter = `${String(problem.line).padStart(5)} | `;
    const { text, indent } = excerpt(line, this.columns - gutter.length);
    const caret = ' '.repeat(indent) + this.paint(severity, '^');
    const emptyGutter = this.paint('gutter', '| '.padStart(gutter.length));
    return `${heading}${this.paint('gutter', gutter)}${text}\n${emptyGutter}${caret}\n`;
  }

  end({ error, warning }: Totals, wasAllRead: boolean): string {
    if (error + warning === 0) {
      return this.isQuiet || !wasAllRead ? '' : `${this.paint('clean', 'No problems.')}\n`;
    }
    const count =
      counted(error, 'error') + (this.isQuiet ? '' : `, ${counted(warning, 'warning')}`);
    return `${this.paint(error > 0 ? 'error' : 'warning', count)}\n`;
  }

  private paint(colour: keyof typeof COLOURS, text: string): string {
    return this.hasColour ? `\x1B[${COLOURS[colour]}m${text}\x1B[0m` : text;
  }
}
