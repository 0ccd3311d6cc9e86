import type { Creature } from '../../scene/index.ts';

/** Gives names that no other creature has, by numbering them: Goblin, Goblin 2. */
export function nameGiver(creatures: readonly Creature[]): (wanted: string) => string {
  const taken = new Set(creatures.map(({ name }) => name));
  const lastNumber = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.replace(/ \d+$/, '').slice(0, 190);
    let name = wanted;
    let number = lastNumber.get(stem) ?? 1;
    while (taken.has(name)) name = `${stem} ${++number}`;
    lastNumber.set(stem, number);
    taken.add(name);
    return name;
  };
}
