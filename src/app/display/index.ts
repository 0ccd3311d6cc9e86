import type { ReadonlySignal, Signal } from '@preact/signals';
import type { OverlayShape } from '../../render/index.ts';
import type { Edit, EditableScene, Light, Point } from '../../scene/index.ts';
import type { CellMap, Explanation, Regard, Room } from '../../simulation/results.ts';

export type { OverlayShape, Tone } from '../../render/index.ts';

export type Style = 'heatmap' | 'torchlight';

export type Status = { readonly state: 'starting' | 'ready' } | { readonly state: 'failed'; readonly message: string };

export interface Legend {
  readonly title: string;
  readonly entries: readonly { readonly label: string; readonly color: string }[];
}

export interface SnapshotOptions {
  readonly legend: boolean;
  readonly grid: boolean;
  /** The most pixels along either side. */
  readonly maxSide?: number;
  /** The whole map, in place of what is on screen. */
  readonly wholeMap?: boolean;
}

export interface Camera {
  toCell(clientX: number, clientY: number): Point;
  toClient(point: Point): Point;
  readonly pixelsPerCell: number;
  fit(): void;
  zoomBy(factor: number): void;
  /** Moves the map by this many screen pixels. */
  panBy(dx: number, dy: number): void;
  /** Pans just enough to bring a point on screen. */
  reveal(point: Point): void;
  /** Whether a primary-button or one-finger drag pans. */
  dragToPan: boolean;
  /** Counts the camera's moves. */
  readonly moved: ReadonlySignal<number>;
}

/** The worker's queries, answered after all edits sent so far. */
export interface Ask {
  explain(cell: Point, viewerId?: string): Promise<Explanation>;
  /** A row for each viewer and a column for each target; null where they are the same creature. */
  regards(ids: readonly string[]): Promise<(Regard | null)[][]>;
  rooms(): Promise<Room[]>;
  light(): Promise<CellMap>;
  sight(viewerId: string): Promise<CellMap>;
}

/**
 * The map on the screen. Pointer events that pan or zoom never reach listeners on the host; when a second finger turns
 * a drag into a pinch, the host gets a `pointercancel`.
 */
export declare class Display {
  constructor(host: HTMLElement);
  readonly status: ReadonlySignal<Status>;
  readonly style: Signal<Style>;
  readonly showGrid: Signal<boolean>;
  readonly viewer: Signal<readonly string[] | null>;
  readonly legend: ReadonlySignal<Legend>;
  readonly camera: Camera;
  readonly ask: Ask;
  open(scene: EditableScene): void;
  send(edit: Edit): void;
  previewLight(light: Partial<Light> | null): void;
  setOverlay(layer: string, shapes: readonly OverlayShape[]): void;
  settled(): Promise<void>;
  snapshot(options: SnapshotOptions): Promise<Blob>;
}
