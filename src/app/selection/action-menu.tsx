// A thing's own actions, by a right click, a long press or the keyboard.
import { signal } from '@preact/signals';
import { ArrowRight, DoorClosed, DoorOpen, Footprints } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { cellOf, centreOf, distance } from '../../geometry/index.ts';
import { actionsFor, STATES } from '../../rules/index.ts';
import { isA, isDoor, type Item, type Point } from '../../scene/index.ts';
import { otherEndOf } from '../../simulation/index.ts';
import { Dialog, type MenuItem, MenuList, placePopover, SearchList } from '../../ui/index.ts';
import { sendCommands } from '../campaign/index.tsx';
import { goToEnd, send, travellersOf, wayFrom } from '../campaign/travel.ts';
import { type Editor, type Feature, isEnabled, mayDescribe, type Page } from '../core/index.ts';
import { cellForKeys } from '../core/items/pointing.ts';
import { menuItem } from '../core/shell/top-bar.tsx';
import { itemUnder, swingDoor } from '../tools/select/doors.ts';
import { startAction } from './actions.tsx';

const LONG_PRESS_MS = 550;
/** In screen pixels. A press that strays farther is a drag. */
const SLOP = 8;
/** More maps than these are quicker to search than to read. */
const MOST_MAPS = 8;

function ownActions(editor: Editor, item: Item): MenuItem[] {
  if (isA(item, 'wall')) {
    if (!isDoor(item)) return [];
    return [
      {
        label: item.open ? 'Shut' : 'Open',
        icon: item.open ? DoorClosed : DoorOpen,
        run: () => swingDoor(editor, item),
      },
    ];
  }
  if (isA(item, 'pin')) {
    const [end, { creatures, name }] = [otherEndOf(editor.campaign, item), travellersOf(editor)];
    if (!end) return [];
    return [
      {
        label: `Send ${name}`,
        icon: Footprints,
        disabled: creatures.length === 0,
        run: () => send(editor, creatures, end.map.id, end.pin.cell),
      },
      { label: 'Go to the other end', icon: ArrowRight, run: () => goToEnd(editor, end) },
    ];
  }
  const actions = (mayDescribe(editor, item) ? actionsFor(item, editor.scene) : []).map((action) => ({
    label: action.input ? `${action.label}…` : action.label,
    disabled: Boolean(action.disabled),
    run: () => startAction(editor, [item], action),
  }));
  const way = isA(item, 'creature') && !editor.display.viewer.value ? wayFrom(editor, item) : undefined;
  if (!way) return actions;
  const take = (): void => send(editor, travellersOf(editor).creatures, way.map.id, way.pin.cell);
  return [{ label: `Take the ${way.kind}`, icon: Footprints, run: take }, ...actions];
}

function chooseAmong(editor: Editor, sends: readonly MenuItem[]): void {
  editor.dialogs.show((close) => (
    <Dialog title="Which map?" onClose={close}>
      <SearchList
        label="Find a map"
        entries={sends.map(({ label, run }) => ({ label, run: () => [close(), run()] }))}
      />
    </Dialog>
  ));
}

interface Opened {
  /** In the window. */
  readonly at: Point;
  readonly groups: readonly (readonly MenuItem[])[];
}

function FloatingMenu({ opened, close }: { readonly opened: Opened; readonly close: () => void }): VNode {
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [element, [left, top]] = [panel.current as HTMLElement, opened.at];
    element.showPopover();
    placePopover(element, { left, top, bottom: top });
    element.querySelector<HTMLElement>('button:enabled')?.focus();
  }, [opened]);
  return (
    <div
      ref={panel}
      popover="auto"
      class="popover menu-popover"
      role="menu"
      aria-label="Actions"
      onToggle={({ newState }) => newState === 'closed' && close()}
    >
      <MenuList groups={opened.groups} close={() => panel.current?.hidePopover()} />
    </div>
  );
}

/** Calls back when a right click or a long press ends without having moved. The display keeps both for panning. */
function listenForPress(map: HTMLElement, open: (at: Point) => void): void {
  let press: { readonly down: PointerEvent; isLong: boolean } | undefined;
  let wasLong = false;
  const onDown = (down: PointerEvent): void => {
    const isMeant =
      map.contains(down.target as Node) && down.isPrimary && (down.button === 2 || down.pointerType === 'touch');
    const own = isMeant ? { down, isLong: down.button === 2 } : undefined;
    press = own;
    if (!own || own.isLong) return;
    setTimeout(() => {
      if (press !== own) return;
      own.isLong = true;
      // Whatever the tool in hand has begun is taken back.
      map.dispatchEvent(new PointerEvent('pointercancel', { pointerId: down.pointerId, pointerType: 'touch' }));
    }, LONG_PRESS_MS);
  };
  const onMove = ({ clientX, clientY }: PointerEvent): void => {
    if (press && distance([clientX, clientY], [press.down.clientX, press.down.clientY]) > SLOP) press = undefined;
  };
  const onUp = ({ clientX, clientY }: PointerEvent): void => {
    // The release itself would dismiss a menu that was open already.
    wasLong = press?.isLong ?? false;
    if (wasLong) setTimeout(() => open([clientX, clientY]));
    press = undefined;
  };
  addEventListener('pointerdown', onDown, true);
  addEventListener('pointermove', onMove, true);
  addEventListener('pointerup', onUp, true);
  // A lifted finger also makes a click, which would dismiss the menu.
  map.addEventListener('touchend', (event) => wasLong && event.preventDefault());
}

export function actionMenu(editor: Editor, { map, commands }: Page): Feature {
  const opened = signal<Opened | null>(null);
  const { camera } = editor.display;
  const open = (at: Point, place: Point): void => {
    if (editor.isMidGesture || editor.requests.pending.peek()) return;
    const item = itemUnder(editor, { at: place, reach: SLOP / camera.pixelsPerCell, shift: false, free: false });
    // The selected creatures are those whom stairs offer to send.
    const isKept = isA(item, 'pin') && otherEndOf(editor.campaign, item) && editor.selected('creatures').length > 0;
    if (item && !isKept && !editor.selection.peek().includes(item.id)) editor.select([item.id]);
    const listed = (...ids: string[]): MenuItem[] =>
      commands()
        .filter((command) => ids.includes(command.id) && isEnabled(command))
        .map((command) => ({
          ...menuItem(editor, command),
          run() {
            editor.pointed.value = cellOf(place);
            return editor.run(command);
          },
        }));
    const sends = isA(item, 'creature') ? sendCommands(editor).map((command) => menuItem(editor, command)) : [];
    const groups = [
      item ? ownActions(editor, item) : listed('march'),
      isA(item, 'creature') ? listed(...STATES.map((state) => `state-${state}`)) : [],
      sends.length > MOST_MAPS
        ? [{ label: 'Send to a map…', icon: Footprints, run: () => chooseAmong(editor, sends) }]
        : sends,
      listed('ping', ...(isA(item, 'creature') ? ['toggle-view-as'] : [])),
      item && !isKept ? listed('duplicate', 'delete') : [],
    ];
    opened.value = { at, groups: groups.filter((group) => group.length > 0) };
  };
  listenForPress(map, (at) => open(at, camera.toCell(...at)));
  editor.onOpen(() => (opened.value = null));
  const byKeys = (): void => {
    const place = centreOf(...cellForKeys(editor));
    const [{ left, top }, { x, y, scale }] = [map.getBoundingClientRect(), camera.framing];
    open([left + (place[0] - x) * scale, top + (place[1] - y) * scale], place);
  };
  return {
    commands: [
      { id: 'action-menu', label: 'Actions for what is pointed at', keys: ['Shift+F10', 'ContextMenu'], run: byKeys },
    ],
    Layer: () => opened.value && <FloatingMenu opened={opened.value} close={() => (opened.value = null)} />,
  };
}
