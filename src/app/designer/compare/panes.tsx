import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { regionOf } from '../../../render/index.ts';
import { gradeOf, type Ruleset, spentUnder } from '../../../rules/index.ts';
import { boundsOf, isOnMap, isSolid, type Point } from '../../../scene/index.ts';
import { Camera } from '../../../ui/camera.ts';
import { followGestures } from '../../../ui/gestures.ts';
import type { Editor } from '../../core/index.ts';
import type { Contrast } from '../jobs.ts';
import { cssColorOf, paintPane } from './paint.ts';

const PAN_PIXELS = 40;
const ZOOM_STEP = 1.4;
/** More walls than this on screen would only grey the map, and slow a pan. */
const MOST_WALLS = 20_000;

const KEYS: Record<string, (camera: Camera) => void> = {
  ArrowLeft: (camera) => camera.panBy(PAN_PIXELS, 0),
  ArrowRight: (camera) => camera.panBy(-PAN_PIXELS, 0),
  ArrowUp: (camera) => camera.panBy(0, PAN_PIXELS),
  ArrowDown: (camera) => camera.panBy(0, -PAN_PIXELS),
  '+': (camera) => camera.zoomBy(ZOOM_STEP),
  '=': (camera) => camera.zoomBy(ZOOM_STEP),
  '-': (camera) => camera.zoomBy(1 / ZOOM_STEP),
  0: (camera) => camera.fit(),
};

function Shares({ rules, contrast }: { readonly rules: Ruleset; readonly contrast: Contrast | undefined }): VNode {
  const scale = rules[contrast?.kind ?? 'light'];
  const shares = contrast?.rulesets[rules.id].shares ?? {};
  const values = Object.keys(shares)
    .map(Number)
    .sort((a, b) => gradeOf(scale, b) - gradeOf(scale, a));
  return (
    <ul class="designer-key" aria-label={`Shares of the floor under ${rules.name}`}>
      {values.map((value) => (
        <li key={value}>
          <span class="swatch" style={{ background: cssColorOf(scale, value) }} />
          {scale.label(value)}: <strong>{shares[value] < 0.005 ? '<1' : Math.round(100 * shares[value])}%</strong>
        </li>
      ))}
    </ul>
  );
}

interface PanesProps {
  readonly editor: Editor;
  readonly shown: readonly Ruleset[];
  readonly contrast: Contrast | undefined;
  /** The rulesets whose disagreements are striped. */
  readonly marked: readonly Ruleset[] | undefined;
  readonly eye: Point | null;
}

/** A map for each ruleset, all seen through one camera. */
export function Panes({ editor, shown, contrast, marked, eye }: PanesProps): VNode {
  const { scene } = editor;
  const host = useRef<HTMLDivElement>(null);
  const canvases = (): HTMLCanvasElement[] => [...(host.current?.querySelectorAll('canvas') ?? [])];
  /** The camera's window is whichever pane the pointer came to last. */
  const pane = useRef<Element | null>(null);
  const [camera] = useState(
    () =>
      new Camera({ getBoundingClientRect: () => (pane.current ?? canvases()[0]).getBoundingClientRect() }, () =>
        boundsOf(editor.scene),
      ),
  );
  const [pointed, setPointed] = useState<Point | null>(null);
  const spent = useMemo(() => shown.map((rules) => spentUnder(rules, shown, scene)), [shown, contrast]);
  const moves = camera.moved.value;

  useLayoutEffect(() => {
    const gone = new AbortController();
    const [first] = canvases();
    const sizes = new ResizeObserver(() => camera.resize(first.clientWidth, first.clientHeight));
    camera.dragToPan = true;
    followGestures(host.current as HTMLElement, camera, gone.signal);
    sizes.observe(first);
    return () => {
      sizes.disconnect();
      gone.abort();
    };
  }, [camera]);

  useLayoutEffect(() => {
    if (!contrast) return;
    const { framing } = camera;
    const near = editor.index.obstacles.wallsIn(regionOf(framing));
    const walls = near.length <= MOST_WALLS ? near : [];
    const backdrop = { framing, terrain: scene.terrain, walls, eye };
    canvases().forEach((canvas, index) => {
      const rules = shown[index];
      const others = marked?.includes(rules) ? marked.filter((other) => other !== rules) : [];
      const rivals = others.map(({ id }) => contrast.rulesets[id]);
      paintPane(canvas, contrast.rulesets[rules.id], rules[contrast.kind], {
        ...backdrop,
        rivals,
      });
    });
  }, [contrast, marked, moves]);

  const point = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    pane.current = currentTarget as Element;
    const [x, y] = camera.toCell(clientX, clientY).map(Math.floor);
    setPointed(isOnMap(scene, x, y) && !isSolid(scene, x, y) ? [x, y] : null);
  };
  const readingUnder = (rules: Ruleset): string | null => {
    if (!pointed || !contrast) return null;
    const { data, width } = contrast.rulesets[rules.id].map;
    return `${pointed.join(',')}: ${rules[contrast.kind].label(data[pointed[1] * width + pointed[0]])}`;
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    KEYS[event.key](camera);
  };

  return (
    <div
      ref={host}
      class="compare-panes"
      role="application"
      aria-label="The map under each ruleset. Arrow keys pan, plus and minus zoom, and 0 fits."
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {shown.map((rules, index) => (
        <figure key={rules.id} aria-label={rules.name}>
          <div class="compare-title">
            <h3>{rules.name}</h3>
            <span>{readingUnder(rules)}</span>
          </div>
          <div class="compare-map">
            <canvas onPointerMove={point} onPointerLeave={() => setPointed(null)} />
          </div>
          <div>
            <Shares rules={rules} contrast={contrast} />
            {spent[index] && <p class="field-note">{spent[index]}</p>}
          </div>
        </figure>
      ))}
    </div>
  );
}
