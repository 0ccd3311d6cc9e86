import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { GameClock } from '../../src/app/clock/game-clock.ts';
import { RealTime } from '../../src/app/clock/real-time.ts';
import { warnOfDyingLights } from '../../src/app/clock/warnings.ts';
import { batch } from '../../src/scene/index.ts';
import { Campaign, withDistinctLights } from '../../src/simulation/index.ts';
import { OPEN_FLOOR, sceneOf, workbench } from './support/workbench.ts';

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) };
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'] });
  vi.stubGlobal('window', { localStorage: storage(), sessionStorage: storage() });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
});

function page(light = {}) {
  const { editor } = workbench({
    ...OPEN_FLOOR,
    creatures: [{ id: 'ann', name: 'Ann', cell: [0, 0] }],
    lights: [{ id: 'torch', carriedBy: 'ann', ...light }],
  });
  const clock = new GameClock(editor);
  const realTime = new RealTime(editor, clock);
  warnOfDyingLights(editor);
  editor.key.value = 'crypt';
  const times = () => [clock.now, editor.scene.lights[0].burnt ?? 0];
  return { editor, clock, realTime, times, said: () => editor.notices.shown.value.map(({ text }) => text) };
}

const wait = (seconds: number) => vi.advanceTimersByTime(1000 * seconds);
/** No timer runs meanwhile. */
const sleep = (seconds: number) => vi.setSystemTime(Date.now() + 1000 * seconds);

describe('the clock in real time', () => {
  test('burns lights down to the second, and stands still in a pause', () => {
    const { realTime, times } = page();
    realTime.toggle();
    wait(64);
    expect([times(), realTime.owed.value]).toEqual([[60, 60], 4]);
    realTime.toggle();
    wait(100);
    expect(times()).toEqual([64, 64]);
  });

  test("leaves undo and redo to the GM's own steps, and waits for a drag", () => {
    const { editor, realTime, times } = page();
    realTime.toggle();
    editor.extend({ type: 'update', id: 'ann', set: { cell: [3, 3] } });
    wait(11);
    expect(times()).toEqual([0, 0]);
    editor.commit();
    wait(1);
    editor.undo();
    wait(6);
    expect([editor.scene.creatures[0].cell, times(), editor.canUndo.value]).toEqual([[0, 0], [18, 18], false]);
    editor.redo();
    expect(editor.scene.creatures[0].cell).toEqual([3, 3]);
  });

  test('lets a mistaken advance be undone after it has run on', () => {
    const { editor, clock, realTime, times } = page();
    realTime.toggle();
    wait(12);
    clock.advance(3600);
    wait(12);
    editor.undo();
    expect(times()).toEqual([24, 24]);
    wait(6);
    editor.redo();
    expect(times()).toEqual([3630, 3630]);
  });

  test.each([
    ['burnt and was then put out', [24, false, 60], 24],
    ['was out and was then lit', [false, 60, true], 0],
  ])('an undone advance leaves a torch that %s as real time has burnt it', (_, turns, burnt) => {
    const { editor, clock, realTime, times } = page();
    realTime.toggle();
    clock.advance(600);
    for (const turn of turns) {
      if (typeof turn === 'number') wait(turn);
      else editor.history.admit({ type: 'update', id: 'torch', set: { lit: turn } }, { id: 'ann', name: 'Ann' });
    }
    editor.undo();
    expect(times()[1] ?? 0).toBe(burnt);
  });

  test('burns on through an undone refill, and leaves other timers alone', () => {
    const { editor, realTime, times } = page({ burnt: 100 });
    realTime.toggle();
    editor.edit({ type: 'update', id: 'torch', set: { burnt: null } });
    wait(12);
    editor.undo();
    expect(times()).toEqual([12, 112]);
  });

  test('catches up after a sleep, and a long one can be undone', () => {
    const { editor, realTime, times, said } = page();
    realTime.toggle();
    sleep(59);
    wait(1);
    expect([times(), said()]).toEqual([[60, 60], []]);
    sleep(7199);
    wait(1);
    expect(said()).toEqual(["Ann's torch runs out.", expect.stringContaining('ran on for 2 h while')]);
    editor.undo();
    expect(times()).toEqual([60, 60]);
  });

  test('does not go back with the time of day', () => {
    const { realTime, times } = page();
    realTime.toggle();
    sleep(-3600);
    wait(7);
    expect(times()).toEqual([6, 6]);
  });

  test('goes on in the next page of its tab, and then in that one alone', () => {
    const first = page();
    first.realTime.toggle();
    sleep(29);
    const second = page();
    wait(1);
    expect([first.times(), first.realTime.isRunning, second.times()]).toEqual([[0, 0], false, [30, 30]]);
  });

  test('stops when another scene is opened', () => {
    const { editor, realTime, times } = page();
    realTime.toggle();
    editor.key.value = 'tower';
    wait(60);
    editor.key.value = 'crypt';
    expect([realTime.isRunning, times()]).toEqual([false, [0, 0]]);
  });
});

test.each([
  [{}, 3000, "Ann's torch is burning low, with 10 min left."],
  [{ source: 'match' }, 50, "Ann's match is burning low, with 10 s left."],
])('a light of %j warns once, after %i seconds', async (light, seconds, warning) => {
  const { editor, clock, said } = page(light);
  const after = async (more: number) => {
    editor.notices.shown.value = [];
    clock.advance(more);
    await Promise.resolve();
    return said();
  };
  expect([await after(seconds - 1), await after(1), await after(1)]).toEqual([[], [warning], []]);
});

describe.each(['a file', 'joining', 'an edit'])('a torch that came by %s with the id of one on another map', (way) => {
  const ANN = { id: 'seat', name: 'Ann' };
  const torch = { id: 'torch', source: 'torch', at: [0.5, 0.5] };

  /** The GM has let a minute pass, and then a real minute went by. The second map's torch was out for that. */
  function playing() {
    const { editor, clock, realTime } = page({ carriedBy: undefined, at: torch.at });
    const other = sceneOf({ ...OPEN_FLOOR, lights: way === 'an edit' ? [] : [torch] });
    const maps = [...editor.campaign.maps, { id: '2', scene: other }];
    if (way === 'a file') editor.open(new Campaign(withDistinctLights({ maps })), 'crypt');
    else editor.edit(editor.campaign.join(other).edit);
    if (way === 'an edit') editor.edit({ type: 'add', part: 'lights', item: torch, map: '2' });
    const { id } = editor.campaign.map('2').scene.lights[0];
    clock.advance(60);
    const play = (...edits) => editor.history.admit(batch(edits), ANN);
    play({ type: 'update', id, set: { lit: false }, map: '2' });
    realTime.toggle();
    wait(60);
    const burnt = () => editor.campaign.maps.map(({ scene }) => scene.lights.map((light) => light.burnt ?? 0));
    return { editor, play, burnt, id };
  }
  const take = { type: 'update', id: 'torch', set: { at: null, carriedBy: 'ann' }, map: '1' };

  test('keeps its own real time through an undo, when the other is picked up', () => {
    const { editor, play, burnt } = playing();
    play(take);
    wait(30);
    editor.undo();
    expect(burnt()).toEqual([[90], [0]]);
  });

  test('and when that is brought along and set down beside it', () => {
    const { editor, play, burnt } = playing();
    play(take, editor.campaign.send(['ann'], '2', [1, 1]));
    play({ type: 'update', id: 'torch', set: { at: [1.5, 1.5], carriedBy: null }, map: '2' });
    wait(30);
    editor.undo();
    expect(burnt()).toEqual([[], [0, 90]]);
  });

  test("does not hold up the undo of the other's time when a player renews it", () => {
    const { editor, play, burnt, id } = playing();
    play({ type: 'update', id, set: { burnt: 5 }, map: '2' });
    editor.undo();
    expect(burnt()).toEqual([[60], [5]]);
  });

  test('is not matched by a fresh id', () => {
    const { editor } = playing();
    for (const map of ['1', '2', '1']) editor.edit({ type: 'add', part: 'lights', item: { at: [1, 1] }, map });
    const ids = editor.campaign.maps.flatMap(({ scene }) => scene.lights.map(({ id }) => id));
    expect(new Set(ids).size).toBe(5);
  });
});
