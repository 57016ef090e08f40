// The graph in another syntax.
import type { Syntax } from 'rdfxml-kit/write';
import { find } from '../page/dom';
import { announce, complain } from '../page/notices';
import { NO_TRIPLES, Panel, type View } from '../page/panel';
import { copy, download } from '../page/saving';
import type { Session } from '../page/session';

const SYNTAXES: Record<Syntax, { name: string; extension: string }> = {
  turtle: { name: 'Turtle', extension: 'ttl' },
  rdfxml: { name: 'RDF/XML', extension: 'rdf' },
  ntriples: { name: 'N-Triples', extension: 'nt' },
  nquads: { name: 'N-Quads', extension: 'nq' },
  trig: { name: 'TriG', extension: 'trig' },
  dot: { name: 'DOT', extension: 'dot' },
};
const INCOMPLETE =
  'There is no output, since it would lack all that follows the error. Mend the error, or try lenient mode.';
const CUT = 'This is only the start. Copy and Download give all of it.';

async function copyAll(file: Blob): Promise<void> {
  if (await copy(await file.text())) announce('The output is copied.');
  else complain('The browser does not let this page copy. Use Download instead.');
}

export class OutputView implements View {
  private readonly panel = new Panel('output');
  private readonly syntax = find<HTMLSelectElement>('#syntax');
  private readonly merge = find<HTMLInputElement>('#merge');
  private readonly copyButton = find<HTMLButtonElement>('#copy');
  private readonly downloadButton = find<HTMLButtonElement>('#download');

  constructor(private readonly session: Session) {
    for (const [value, { name }] of Object.entries(SYNTAXES))
      this.syntax.add(new Option(name, value));
    this.syntax.onchange = this.merge.onchange = () => this.show();
  }

  reset(): void {
    this.merge.checked = false;
    this.panel.say('Writing…');
  }

  outdate(): void {
    this.copyButton.disabled = this.downloadButton.disabled = true;
  }

  show(): void {
    this.outdate();
    const { summary } = this.session;
    if (summary === undefined) return;
    const format = this.syntax.value as Syntax;
    find('#merge-field').hidden = !summary.hasNamedGraphs;
    find('#output-note').textContent = '';
    this.panel.fill(async () => {
      if (summary.failure) return INCOMPLETE;
      if (summary.triples === 0) return NO_TRIPLES;
      const { file, preview, isCut, warnings } = await this.session.ask((reader) =>
        reader.output(format, this.merge.checked),
      );
      // The user has chosen another syntax meanwhile, whose answer comes next.
      if (format !== this.syntax.value) return 'Writing…';
      this.panel.content.textContent = preview;
      find('#output-note').textContent = [isCut ? CUT : '', ...warnings].join(' ').trim();
      this.copyButton.onclick = () => copyAll(file);
      this.downloadButton.onclick = () => download(file, `graph.${SYNTAXES[format].extension}`);
      this.copyButton.disabled = this.downloadButton.disabled = false;
      return undefined;
    });
  }
}
