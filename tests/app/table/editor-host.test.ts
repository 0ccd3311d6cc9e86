import { describe, expect, test } from 'vitest';
import { editorHost } from '../../../src/app/table/editor-host.ts';
import { batch, boundsOf } from '../../../src/scene/index.ts';
import { conceal, reveal, stageOf } from '../../../src/table/index.ts';
import { ALL_ALLOWED, remembered } from '../../table/table.ts';
import { workbench } from '../support/workbench.ts';

/** Ann, with a seat and a small light, two cells from a door. */
async function corridor() {
  const { editor, display } = workbench({
    terrain: ['........'],
    walls: [{ id: 'door', kind: 'door', from: [2, 0], to: [2, 1] }],
    lights: [{ carriedBy: 'ann', bright: 5, dim: 5 }],
    creatures: [{ id: 'ann', cell: [0, 0], player: true }],
  });
  Object.assign(display.ask, stageOf(display.simulation));
  const host = editorHost(editor);
  host.setSeats([{ token: 'ann', name: 'ann', creature: 'ann', may: ALL_ALLOWED }]);
  const connection = host.connect('ann', () => {});
  await host.settled();
  const ask = (request) => {
    connection.request(request);
    return host.settled();
  };
  return { editor, ask, known: () => remembered(display.simulation, ['ann']) };
}

describe("a player's take-back", () => {
  const step = { type: 'step', by: [1, 0] };

  test('leaves all that the GM has revealed since the move', async () => {
    const { editor, ask, known } = await corridor();
    await ask(step);
    editor.edit(reveal(editor.index.obstacles, ['ann'], boundsOf(editor.scene)));
    await ask({ type: 'undo' });
    expect(editor.item('ann').cell).toEqual([0, 0]);
    expect(known()).toEqual(['oooooooo']);
  });

  test('brings back nothing that the GM has hidden since the move', async () => {
    const { editor, ask } = await corridor();
    editor.edit(reveal(editor.index.obstacles, ['ann'], boundsOf(editor.scene)));
    editor.edit({ type: 'remove', id: 'door' });
    await ask(step);
    editor.edit(conceal(editor.scene, ['ann'], { minX: 0, minY: 0, maxX: 5, maxY: 1 }));
    const hidden = structuredClone(editor.scene.memory);
    await ask({ type: 'undo' });
    expect(editor.scene.memory).toEqual(hidden);
  });

  test("still forgets what the move explored after the GM's other edits", async () => {
    const { editor, ask, known } = await corridor();
    await ask(step);
    editor.edit({ type: 'configure', set: { name: 'Crypt' } });
    editor.edit(batch([]));
    await ask({ type: 'undo' });
    expect(known()).toEqual(['........']);
  });
});
