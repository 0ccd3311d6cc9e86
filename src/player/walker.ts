import { computed, effect, signal, untracked } from '@preact/signals';
import { cellBox, cellOf, distance, holdsCell, samePoint } from '../geometry/index.ts';
import type { OverlayShape } from '../render/index.ts';
import { middleOf, type Point, spaceOf } from '../scene/index.ts';
import { type KnownRoute, type Request, Routes } from '../table/index.ts';
import { followGestures } from '../ui/gestures.ts';
import { isStepKey, StepKeys } from '../ui/step-keys.ts';
import type { Inbox } from './inbox.ts';
import type { Viewport } from './viewport.ts';

/** In pixels: a press that moves no farther is a tap. */
const TAP_SLOP = 8;
/** A held key takes a step this often. Any faster, and the character would walk on after it is let go. */
const HELD_KEY_MS = 150;
/** In pixels: a token can be grasped this far from its middle, however small it is drawn. */
const FINGER = 24;
/** In pixels: the route's length stands clear of the finger. */
const ABOVE_FINGER = 52;
/** The cells across the screen's shorter side at the start, within the scales below. */
const CELLS_ACROSS = 13;
const SCALES = { least: 30, most: 56 };
/** The token is kept clear of the buttons: above them or, on a phone that is held sideways, to their left. */
const tokenPlace = (): Point =>
  matchMedia('(orientation: landscape) and (max-height: 34rem)').matches ? [0.27, 0.56] : [0.5, 0.42];

/** A way to a cell: a known route, or one step into the unknown. */
export interface WalkOption {
  readonly request: Request;
  readonly route: KnownRoute | null;
}

/** Moves a player's character by drag and by the arrow keys, picks cells by tap, and keeps the token on screen. */
export class Walker {
  readonly picked = signal<Point | null>(null);
  readonly own = computed(() => this.#inbox.knowledge.value?.own);
  /** Where the token is being dragged. */
  readonly #goal = signal<Point | null>(null);
  readonly #routes = computed(() => {
    const knowledge = this.#inbox.knowledge.value;
    return knowledge?.own && new Routes(knowledge, knowledge.own);
  });
  readonly #inbox: Inbox;
  readonly #viewport: Viewport;
  readonly #ask: (request: Request) => void;

  constructor(inbox: Inbox, viewport: Viewport, ask: (request: Request) => void) {
    this.#inbox = inbox;
    this.#viewport = viewport;
    this.#ask = ask;
    this.#followPointer();
    followGestures(viewport.element, viewport.camera);
    this.#followKeys();
    this.#followToken();
    effect(() => void (viewport.overlay.value = this.#marks()));
  }

  wayTo(goal: Point): WalkOption | null {
    const own = this.own.value;
    if (!own || samePoint(goal, own.cell)) return null;
    const route = this.#routes.value?.to(goal);
    if (route) return { route, request: { type: 'walk', path: route.path } };
    const by: Point = [goal[0] - own.cell[0], goal[1] - own.cell[1]];
    return by.every((cells) => Math.abs(cells) <= 1) ? { route: null, request: { type: 'step', by } } : null;
  }

  centre(scale = this.#viewport.camera.pixelsPerCell): void {
    const own = this.own.peek();
    if (own) this.#viewport.aim(middleOf(own), scale, tokenPlace());
  }

  #followToken(): void {
    const place = computed(() => this.own.value && [this.#inbox.starts.value, ...this.own.value.cell].join());
    let isScaled = false;
    effect(() => {
      const side = Math.min(...this.#viewport.size.value);
      if (place.value === undefined || side <= 1) return;
      const scale = Math.max(SCALES.least, Math.min(SCALES.most, side / CELLS_ACROSS));
      untracked(() => this.centre(isScaled ? undefined : scale));
      isScaled = true;
      this.picked.value = null;
    });
  }

  #followKeys(): void {
    const keys = new StepKeys((by) => this.#ask({ type: 'step', by }));
    let lastStep = 0;
    addEventListener('keydown', (event) => {
      if (!isStepKey(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (event.repeat && event.timeStamp - lastStep < HELD_KEY_MS) return;
      lastStep = event.timeStamp;
      keys.down(event.key);
    });
    addEventListener('keyup', ({ key }) => keys.up(key));
    addEventListener('blur', () => keys.clear());
  }

  /** These listeners come before those of the camera, which takes every drag that does not start on the token. */
  #followPointer(): void {
    const { element, camera } = this.#viewport;
    let press: { id: number; start: Point; grip: Point | null; isTap: boolean } | null = null;
    const cancel = (): void => {
      press = null;
      this.#goal.value = null;
    };
    const onDown = ({ isPrimary, pointerId, button, clientX, clientY }: PointerEvent): void => {
      cancel();
      if (!isPrimary || button !== 0) return;
      const grip = this.#gripAt(camera.toCell(clientX, clientY));
      press = { id: pointerId, start: [clientX, clientY], grip, isTap: true };
      camera.dragToPan = !grip;
      if (grip) element.setPointerCapture(pointerId);
    };
    const onMove = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      if (pointerId !== press?.id) return;
      press.isTap &&= distance(press.start, [clientX, clientY]) <= TAP_SLOP;
      if (!press.grip || press.isTap) return;
      const [x, y] = cellOf(camera.toCell(clientX, clientY));
      const goal: Point = [x - press.grip[0], y - press.grip[1]];
      if (this.#goal.value?.join() !== goal.join()) this.#goal.value = goal;
      this.picked.value = null;
    };
    const onUp = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      if (pointerId !== press?.id) return;
      const way = this.#goal.value && this.wayTo(this.#goal.value);
      if (way) this.#ask(way.request);
      if (press.isTap) this.picked.value = cellOf(camera.toCell(clientX, clientY));
      cancel();
    };
    element.addEventListener('pointerdown', onDown, true);
    element.addEventListener('pointermove', onMove, true);
    element.addEventListener('pointerup', onUp, true);
    element.addEventListener('pointercancel', cancel, true);
  }

  /** Which of the token's cells is held, from its top left one; null if the point misses it. */
  #gripAt(point: Point): Point | null {
    const own = this.own.peek();
    if (!own) return null;
    const [x, y] = cellOf(point);
    if (holdsCell(spaceOf(own), x, y)) return [x - own.cell[0], y - own.cell[1]];
    return distance(point, middleOf(own)) * this.#viewport.camera.pixelsPerCell <= FINGER ? [0, 0] : null;
  }

  #marks(): OverlayShape[] {
    const [own, dragged, picked] = [this.own.value, this.#goal.value, this.picked.value];
    const goal = dragged ?? picked;
    if (!own || !goal) return [];
    const { size } = own;
    const way = this.wayTo(goal);
    const points = way?.route?.path.map((cell) => middleOf({ cell, size }));
    const line: OverlayShape[] = points ? [{ type: 'polyline', points, width: 3, dashed: !dragged }] : [];
    if (!dragged) return [...line, { type: 'rect', box: cellBox(...goal) }];
    if (samePoint(goal, own.cell)) return [];
    const [x, y] = middleOf({ cell: goal, size });
    const tone = way ? 'accent' : 'danger';
    const text = way?.route ? feetLabel(way.route) : way ? 'Feel your way' : 'No known way';
    const at: Point = [x, y - ABOVE_FINGER / this.#viewport.camera.pixelsPerCell];
    return [
      ...line,
      { type: 'rect', box: spaceOf({ cell: goal, size }), tone, fill: true },
      { type: 'label', at, text, tone },
    ];
  }
}

export const feetLabel = ({ feet }: KnownRoute): string => `${Number(feet.toFixed(1))} ft`;
