import type { ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { isLocation } from '../formats/source.js';
import { InputError, messageOf } from '../settings/input-error.js';
import { read } from './files.js';
import { loadMovesModule, type MovesModule } from './moves.js';

/** Gives the studio's page a game's moves: their code, and the clips that they declare, and no other file. */
export class ServedMoves {
  constructor(
    private readonly path: string,
    private module: MovesModule,
  ) {}

  async answer(name: string, response: ServerResponse): Promise<void> {
    const headers = {
      'content-type': name === 'module.js' ? 'text/javascript' : 'application/octet-stream',
      'cache-control': 'no-store',
      'cross-origin-resource-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
    };
    try {
      const body = await (name === ''
        ? this.list()
        : name === 'module.js'
          ? this.module.code
          : this.clip(name));
      response.writeHead(200, headers).end(body);
    } catch (error) {
      response.writeHead(404, headers).end(messageOf(error));
    }
  }

  /** Bundles the module again, so that a reload shows an edit. */
  private async list(): Promise<string> {
    this.module = await loadMovesModule(this.path);
    const clipFiles = this.module.clipFiles.map(({ name, clips = {} }, move) => ({
      name,
      clips: Object.fromEntries(Object.keys(clips).map((clip, i) => [clip, `moves/${move}/${i}`])),
    }));
    return JSON.stringify({ name: basename(this.path), clipFiles });
  }

  private async clip(name: string): Promise<Uint8Array> {
    const [move, index] = name.split('/').map(Number);
    const source = Object.values(this.module.clipFiles[move]?.clips ?? {})[index];
    if (!source) throw new InputError('Not found');
    return isLocation(source) ? read(source) : new Uint8Array(source as ArrayBuffer);
  }
}
