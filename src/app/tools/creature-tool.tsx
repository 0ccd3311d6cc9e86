import { signal } from '@preact/signals';
import { Search, UserRound } from 'lucide-preact';
import { MONSTERS } from '../../rules/index.ts';
import { batch, type Creature, isOnMap, middleOf, type Point } from '../../scene/index.ts';
import { Button, Toggle } from '../../ui/index.ts';
import type { Editor } from '../core/index.ts';
import { allowedShift, nameGiver } from '../core/items/placing.ts';
import { outlineOf } from '../core/items/pointing.ts';
import { askForKind } from '../creatures/dialogs.tsx';
import { type ListedKind, offersFor, picked, providingFor } from '../creatures/kinds.ts';
import { moving } from './select/move.ts';
import { placing } from './select/placing.ts';
import type { Gesture, Pointer, Tool } from './tool.ts';

/** Each new member of the party takes the next of these, so that tokens can be told apart. */
const PARTY_COLORS = ['#4f9dff', '#4cc38a', '#f2c14e', '#c084fc', '#3cc8d4', '#f58fc0'];

/** A goblin is an ancestry in some games, but mostly a foe, and in the party it would show the players its lair. */
const isForPlayers = ({ group, kind }: ListedKind): boolean =>
  group === 'Ancestry' && !MONSTERS.some(({ name }) => name === kind.name);

export function creatureTool(editor: Editor): Tool {
  const offer = (): ListedKind =>
    picked.value ?? (offersFor(editor).find(({ group }) => group !== 'Kept') as ListedKind);
  /** Whether the GM last wanted the players' kinds in the party. No other kind joins it unasked. */
  const ancestriesJoin = signal(true);
  const askedToJoin = signal<ListedKind | null>(null);
  const joins = (): boolean =>
    isForPlayers(offer()) ? ancestriesJoin.value : askedToJoin.value === picked.value && picked.value !== null;
  const setJoins = (value: boolean): void => {
    if (isForPlayers(offer())) ancestriesJoin.value = value;
    else askedToJoin.value = value ? (picked.value ??= offer()) : null;
  };
  const search = async (): Promise<void> => {
    picked.value = (await askForKind(editor)) ?? picked.value;
  };

  /** The creature with its middle as near the point as the grid and the map's edge allow. */
  const standingAt = ([x, y]: Point): Creature => {
    const atOrigin: Creature = { id: '', ...offer().kind, cell: [0, 0] };
    const [half] = middleOf(atOrigin);
    return { ...atOrigin, cell: allowedShift(editor.scene, [atOrigin], [x - half, y - half]) };
  };

  const press = (pointer: Pointer): Gesture => {
    const { scene } = editor;
    if (!isOnMap(scene, ...pointer.at)) return {};
    const party = scene.creatures.filter((other) => other.player).length;
    const creature: Creature = {
      ...standingAt(pointer.at),
      id: editor.editable.freshId('creatures'),
      name: nameGiver(scene.creatures)(offer().kind.name),
      ...(joins() && { player: true, color: offer().kind.color ?? PARTY_COLORS[party % PARTY_COLORS.length] }),
    };
    if (!editor.extend(batch([providingFor(editor, offer()), { type: 'add', part: 'creatures', item: creature }])))
      return {};
    editor.select([creature.id]);
    // A new creature wants a name and senses.
    editor.panel.tab.value = 'selection';
    return moving(editor, [creature], pointer);
  };

  return {
    id: 'creature',
    label: 'Creature',
    keywords: 'token monster character',
    icon: UserRound,
    key: 'C',
    Options: () => (
      <>
        <Button
          icon={Search}
          aria-label={`Kind of creature: ${offer().kind.name}`}
          aria-haspopup="dialog"
          onClick={search}
        >
          {offer().kind.name}
        </Button>
        <Toggle label="In the party" value={joins()} onChange={setJoins} />
      </>
    ),
    variants: () =>
      offersFor(editor).map((one) => ({
        label: `Place a creature: ${one.kind.name}${one.group === 'Monster' ? '' : ` (${one.group.toLowerCase()})`}`,
        choose: () => (picked.value = one),
      })),
    hint: () => 'Click to place it, or press / to search for another. Its name and senses are in the side panel.',
    ...placing(editor, ({ at }) => editor.picker.creature(at), {
      hover: ({ at }) =>
        isOnMap(editor.scene, ...at)
          ? { cursor: 'crosshair', shapes: [outlineOf(editor.index, standingAt(at))] }
          : { cursor: 'not-allowed' },
      press,
    }),
  };
}
