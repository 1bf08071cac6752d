import { wordsOf } from '../../debug/setting-paths.js';
import { baseNameOf } from '../../formats/source.js';
import { formatBoneMap, REQUIRED_BONES } from '../../rig/bone-map.js';
import { BONES } from '../../rig/bones.js';
import { Changes } from '../changes.js';
import { button, download, element, heading, make, note, row } from '../dom.js';
import type { Mapping } from '../files/avatar-store.js';
import type { Entry, Kind } from '../files/kinds.js';
import type { Library } from '../files/library.js';
import { attempt, hush, tell } from '../messages.js';
import type { Session } from '../session.js';
import { type Panel, page } from '../tabs.js';

const USES: Record<Kind, [verb: string, help: string] | null> = {
  avatar: ['Wear', 'Puts it on'],
  clips: ['Clips', 'Takes its clips into the blend set'],
  'blend set': ['Use', 'Plays with this blend set'],
  'bone map': ['Apply', "Corrects the avatar's bones"],
  level: ['Level', 'Plays on it'],
  track: ['Play', 'Plays its path, with its signals'],
  take: ['Play', 'Plays it'],
  preset: ['Use', 'Replaces all settings'],
  database: ['Match', 'Makes it the blend set’s database for motion matching'],
  part: null,
};
const FINGER = /Thumb|Index|Middle|Ring|Little|Eye|jaw/;
const PARTS = [/^(?!left|right)/, /^left.*(Leg|Foot|Toes)/, /^right.*(Leg|Foot|Toes)/, /^left/, /^right/];
const partOf = (bone: string): number => PARTS.findIndex((part) => part.test(bone));
const BY_LIMB = BONES.toSorted((a, b) => partOf(a) - partOf(b));

/** Names and keeps takes, lists the user's files, and shows the avatar's bones for correction. */
export class FilesPanel implements Panel {
  readonly title = 'Files';
  readonly help = 'Your avatars, clips, levels, tracks and takes';
  readonly element: HTMLElement;
  private readonly list = make('ul', { id: 'files' });
  private readonly bones = make('div', { id: 'bones' });
  private readonly shown = new Changes();

  constructor(
    private readonly session: Session,
    private readonly library: Library,
  ) {
    const name = make('input', {
      name: 'take',
      placeholder: 'A name for this take',
      ariaLabel: 'Name of the take',
      maxLength: 80,
    });
    const keep = (event: Event): void => {
      event.preventDefault();
      const given = name.value.trim();
      name.blur();
      this.run(async () => {
        await library.keep(given);
        return `Kept “${given}”, with its settings. It is in the menu of scenarios.`;
      });
    };
    this.element = page(
      make(
        'form',
        { onsubmit: keep },
        row(name, make('button', { title: 'Keeps the take and its settings in this browser' }, 'Keep take')),
      ),
      row(
        heading('Your files'),
        button('Open…', 'Or drop files and folders anywhere', () => element('file').click()),
      ),
      this.list,
      this.bones,
    );
  }

  update(): void {
    const { library } = this;
    const { mapping, worn } = library.avatars;
    const needs = [
      mapping,
      worn,
      library.revision,
      library.clipStore.names.size,
      this.session.work.piece.name,
    ];
    if (mapping !== this.shown.last[0]) this.showBones(mapping);
    if (!this.shown.note(needs)) return;
    const mannequin = button('Wear', "Puts on Forestep's own", () =>
      this.run(() => library.avatars.takeOff()),
    );
    const rows = [...library.entries.values()].map((entry) => this.rowOf(entry));
    const empty = note(
      'Drop avatars and clips (VRM, VRMA, glTF, FBX), a glTF level, tracks (BVH, CSV), blend sets, takes or presets: any number at once. They stay in this browser.',
    );
    this.list.replaceChildren(
      ...(worn === null ? [] : [make('li', {}, make('span', {}, 'Mannequin'), mannequin)]),
      ...(rows.length > 0 ? rows : [make('li', {}, empty)]),
    );
  }

  private rowOf(entry: Entry): HTMLElement {
    const { library } = this;
    const { name, kinds, bytes } = entry;
    const { piece } = this.session.work;
    const uses = kinds.slice(0, 2).flatMap((kind) => {
      const use = USES[kind];
      if (!use) return [];
      const made = button(...use, () => this.run(() => library.use(entry, kind)));
      made.ariaPressed = `${kind === 'avatar' ? library.avatars.worn === name : kind === 'clips' ? library.clipStore.names.has(name) : piece.name === name}`;
      return made;
    });
    const save = button(
      '↓',
      'Download',
      () => download(baseNameOf(name) + (/\.\w+$/.test(name) ? '' : '.json'), bytes),
      'quiet',
    );
    const remove = button(
      '×',
      'Remove it from this browser',
      () =>
        (kinds[0] !== 'take' || confirm(`Remove “${name}”? This may be its only copy.`)) &&
        this.run(() => library.remove(name)),
      'quiet',
    );
    save.ariaLabel = `Download ${name}`;
    remove.ariaLabel = `Remove ${name}`;
    return make(
      'li',
      {},
      make('span', { title: `${name}: ${kinds[0]}, ${Math.ceil(bytes.length / 1000)} kB` }, name),
      ...uses,
      save,
      remove,
    );
  }

  private showBones(mapping: Mapping | null): void {
    const { avatars } = this.library;
    const focused = this.bones.contains(document.activeElement) && document.activeElement?.id;
    const fingersOpen = this.bones.querySelector('details')?.open ?? false;
    this.bones.replaceChildren();
    if (!mapping) return;
    const { entry, nodeNames, bones, fault } = mapping;
    const wear = (): void =>
      this.run(() =>
        this.library
          .use(entry, 'avatar')
          .finally(() => avatars.worn === entry.name && this.library.add(entry)),
      );
    // A namespace such as "mixamorig:" would be all that a menu had room for.
    const prefixOf = (name: string): number => name.slice(0, -1).lastIndexOf(':') + 1;
    const line = (bone: (typeof BONES)[number]): HTMLElement => {
      const menu = make(
        'select',
        { id: `bone-${bone}` },
        new Option('none', ''),
        ...nodeNames.map((name) => new Option(name.slice(prefixOf(name)), name)),
      );
      menu.value = bones[bone] ?? '';
      menu.onchange = (): void => {
        avatars.correct(entry.name, bone, menu.value || null);
        wear();
      };
      const needed = REQUIRED_BONES.includes(bone);
      const state =
        needed && !bones[bone] ? 'missing' : bone in (avatars.corrections.get(entry.name) ?? {}) ? 'a' : '';
      return make(
        'label',
        { className: `field ${state}`, title: needed ? 'Every avatar needs this bone' : 'May be left out' },
        wordsOf(bone),
        menu,
      );
    };
    const reset = (): void => {
      avatars.corrections.delete(entry.name);
      wear();
    };
    this.bones.append(
      heading('Bone mapping'),
      fault
        ? make('p', { className: 'missing' }, fault)
        : note(
            `${entry.name}: ${Object.values(bones).filter(Boolean).length} of ${BONES.length} bones found.`,
          ),
      row(
        button('Save bone map', 'A file for loadAvatar, and for --bones', () =>
          download('bone-map.json', formatBoneMap(bones)),
        ),
        button('Reset', 'Back to the bones that were found', reset),
      ),
      ...BY_LIMB.filter((bone) => !FINGER.test(bone)).map(line),
      make(
        'details',
        { open: fingersOpen },
        make('summary', {}, 'Fingers'),
        ...BY_LIMB.filter((bone) => FINGER.test(bone)).map(line),
      ),
    );
    if (focused) element(focused)?.focus();
  }

  private run(job: () => Promise<unknown>): void {
    hush();
    void attempt(async () => {
      const news = await this.library.inTurn(job);
      if (typeof news === 'string') tell(news);
    });
  }
}
