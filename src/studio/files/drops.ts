import { InputError } from '../../settings/input-error.js';
import { element } from '../dom.js';

const MOST_FILES = 2000;

/** Hands on each batch of files that is dropped on the page or chosen. Those in a folder are named by their path. */
export function acceptDrops(open: (files: Promise<File[]>) => void): void {
  const picker = element<HTMLInputElement>('file');
  element('open').onclick = (): void => picker.click();
  picker.addEventListener('change', () => {
    open(Promise.resolve([...(picker.files ?? [])]));
    picker.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') open(filesOf(event.dataTransfer));
    });
  }
}

async function filesOf({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only during the event.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await gather(entry, files);
    else if (file) files.push(file);
  }
  return files;
}

async function gather(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    if (files.push(new File([file], entry.fullPath.slice(1))) > MOST_FILES)
      throw new InputError(
        `${entry.fullPath.split('/')[1]}: holds over ${MOST_FILES} files; drop a folder inside it`,
      );
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let some = await next(); some.length > 0; some = await next())
    for (const inner of some) await gather(inner, files);
}
