// Ways in which a program may use the first release's types. It is only type-checked.
import { Character, type CharacterOptions, type Input, type LoadCharacterOptions, loadCharacter, MeshWorld, parseTake, type World } from 'forestep';
import { Rehearsal, type RehearsalOptions } from 'forestep/testing';

interface GameInput extends Input {
  shoot: boolean;
}

const world: World = new MeshWorld();
const input: GameInput = { shoot: true };
const options: CharacterOptions & LoadCharacterOptions & RehearsalOptions = { world };

export class Hero extends Character {
  override update(dt: number, given: Input = {}): void {
    super.update(dt, given);
  }
}

new Character(options).update(0, input);
new Rehearsal(options).hold(input, 1).land(input);
export const heroes: Character[] = [new Hero(options), await loadCharacter(options), new Rehearsal(options).character];
export const takes = ['{}'].map(parseTake);
