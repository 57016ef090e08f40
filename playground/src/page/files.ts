// Opening a file, and the card that stands in for the editor when a file is not text.
import { type BinaryFile, LARGEST_INPUT, type Settings, tooLarge } from '../input';
import type { Opened } from '../worker/open';
import type { Summary } from '../worker/reader';
import { counted, find } from './dom';
import { complain } from './notices';
import { newReader } from './session';

export interface FileEvents {
  opened(content: string | BinaryFile, readAs: Settings['readAs']): void;
  unlocked(file: BinaryFile): void;
  closed(): void;
}

const ENCODINGS = `big5 euc-jp euc-kr gb18030 iso-8859-2 iso-8859-15 koi8-r macintosh shift_jis
  utf-8 utf-16be utf-16le windows-874 windows-1250 windows-1251 windows-1252 windows-1253
  windows-1254 windows-1255 windows-1256 windows-1257 windows-1258`.split(/\s+/);
const REASONS = {
  binary: 'It is not text, so it cannot be edited here. It is searched for RDF as it is.',
  undecoded:
    'Its bytes are not valid UTF-8, nor in an encoding that it declares. Choose its encoding to edit it.',
};

export class Files {
  /** Apart from the session's worker, which any change of a setting may end. */
  private readonly opener = newReader();
  private readonly password = find<HTMLInputElement>('#password');
  private readonly encoding = find<HTMLSelectElement>('#encoding');

  constructor(private readonly events: FileEvents) {
    for (const name of ENCODINGS) this.encoding.add(new Option(name));
    const chooser = find<HTMLInputElement>('#file');
    find('#open').onclick = () => chooser.click();
    chooser.onchange = () => {
      this.open(chooser.files![0]).catch(complain);
      // Otherwise the same file could not be chosen again after it was mended.
      chooser.value = '';
    };
    find('#close').onclick = () => events.closed();
    this.acceptDrops();
  }

  /** Forgets a file that is still being opened. */
  cancel(): void {
    this.opener.cancel();
  }

  askForPassword({ failure }: Summary): void {
    if (failure?.code === 'password-required') find('#password-field').hidden = false;
  }

  private async open(file: File | undefined, encoding?: string): Promise<void> {
    if (file === undefined) return;
    if (file.size > LARGEST_INPUT) return complain(tooLarge(file.name));
    this.cancel();
    const opened = await this.opener.run<Opened>((reader) => reader.openFile(file, encoding));
    if (opened.kind === 'text') return this.events.opened(opened.text, opened.readAs);
    const { kind, bytes, readAs } = opened;
    const reason = encoding
      ? `Its bytes are not valid ${encoding}. Choose another encoding.`
      : REASONS[kind];
    find('#card-name').textContent = file.name;
    find('#card-text').textContent = `${counted(file.size, 'byte')}. ${reason}`;
    find('#password-field').hidden = true;
    find('#encoding-field').hidden = kind === 'binary';
    this.password.value = '';
    this.password.onchange = () => this.events.unlocked({ bytes, password: this.password.value });
    this.encoding.value = encoding ?? '';
    this.encoding.onchange = () =>
      this.open(file, this.encoding.value || undefined).catch(complain);
    this.events.opened({ bytes }, readAs);
  }

  private acceptDrops(): void {
    const hasFiles = ({ dataTransfer }: DragEvent): boolean =>
      !!dataTransfer?.types.includes('Files');
    const { classList } = document.body;
    document.ondragover = (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      classList.add('dropping');
    };
    document.ondragleave = () => classList.remove('dropping');
    document.ondrop = (event) => {
      classList.remove('dropping');
      if (!hasFiles(event)) return;
      event.preventDefault();
      const { files } = event.dataTransfer!;
      if (files.length > 1) complain('Drop one file at a time.');
      else this.open(files[0]).catch(complain);
    };
  }
}
