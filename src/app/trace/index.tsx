import './trace.css';
import { effect, signal, untracked } from '@preact/signals';
import { Grid2x2Check, ScanLine } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, Segmented } from '../../ui/index.ts';
import { type Command, type Editor, type Feature, onOwnMap, type Page, type PanelTab } from '../core/index.ts';
import { DoorsStep, LightsStep } from './gap-steps.tsx';
import { GUIDE_TAB, guideStep, showStep, type GuideStep } from './guide.ts';
import { dropCopy } from './picture-copy.ts';
import { NO_LOOK, WallsStep } from './walls-step.tsx';

const STEPS = [
  { value: 'grid', label: 'Grid' },
  { value: 'walls', label: 'Walls' },
  { value: 'doors', label: 'Doors' },
  { value: 'lights', label: 'Lights' },
] as const;

/** Daylight on trial lights the map anew for each frame, which a larger one is too slow for. */
const CELLS_IN_DAYLIGHT = 512 * 512;

/** Leads from a bare picture through grid, walls and doors to a lit map. */
export function trace(editor: Editor, page: Page): Feature {
  const look = signal(NO_LOOK);
  const run = (id: string): void => void editor.run(page.commands().find((command) => command.id === id) as Command);
  editor.onOpen(() => (guideStep.value = null));
  editor.onChange(({ part }) => {
    if (part !== 'picture' && part !== 'everything') return;
    look.value = NO_LOOK;
    dropCopy();
  });
  // The last step comes with the Light tool in hand, and leaving it puts that down.
  effect(() => {
    if (guideStep.value !== 'lights') return undefined;
    untracked(() => run('tool-light'));
    return () => {
      if (editor.tool.peek() === 'light') editor.tool.value = 'select';
    };
  });

  effect(() => {
    const { panel, display, scene } = editor;
    const isGuiding = panel.isOpen.value && panel.tab.value === GUIDE_TAB && guideStep.value !== null;
    const isTracing = editor.tool.value === 'trace' || (isGuiding && guideStep.value !== 'lights');
    const canShow = scene.picture !== null && scene.terrain.length <= CELLS_IN_DAYLIGHT;
    display.isByDay.value = isTracing && canShow && display.style.value === 'torchlight';
  });

  function View(): VNode {
    const step = guideStep.value;
    const section = useRef<HTMLElement>(null);
    // The button that led here is gone, and the keyboard would have to start from the top of the page.
    useLayoutEffect(() => {
      if (document.activeElement === document.body) section.current?.parentElement?.focus({ preventScroll: true });
    }, [step]);
    const { picture, settings } = editor.scene;
    const next = STEPS[STEPS.findIndex(({ value }) => value === step) + 1];
    const finish = (): void => {
      guideStep.value = null;
      editor.panel.tab.value = null;
      run('tool-select');
      dropCopy();
      page.map.focus({ preventScroll: true });
    };
    const needsPicture = !picture && (step === 'grid' || step === 'walls');
    return (
      <section ref={section} class="section stack trace" aria-label="From a picture to a lit map">
        <Segmented label="Step" options={STEPS} value={step ?? undefined} onChange={(to) => showStep(editor, to)} />
        {needsPicture && (
          <>
            <p>This scene has no picture.</p>
            <Button onClick={() => run('choose-picture')}>Choose a map picture…</Button>
          </>
        )}
        {picture && step === 'grid' && (
          <>
            <p>
              The map is {settings.grid.width} × {settings.grid.height} cells. Its lines should lie on the picture's.
            </p>
            <Button icon={Grid2x2Check} onClick={() => run('align-picture')}>
              Align the picture…
            </Button>
          </>
        )}
        {picture && step === 'walls' && <WallsStep editor={editor} picture={picture} look={look} run={run} />}
        {step === 'doors' && <DoorsStep editor={editor} run={run} />}
        {step === 'lights' && <LightsStep editor={editor} run={run} />}
        <hr />
        {editor.display.isByDay.value && <p class="field-note">The map is shown by daylight while you trace.</p>}
        <div class="row">
          {next && <Button onClick={() => showStep(editor, next.value)}>Go on to {next.value}</Button>}
          <Button variant={next ? 'quiet' : 'primary'} onClick={finish}>
            Done
          </Button>
        </div>
      </section>
    );
  }

  const tab: PanelTab = { id: GUIDE_TAB, label: 'Trace', icon: ScanLine, secret: true, occasional: true, View };
  const stepCommand = (step: GuideStep, label: string): Command => ({
    id: `trace-${step}`,
    label,
    icon: ScanLine,
    run: () => onOwnMap(editor, 'Tracing', () => showStep(editor, step)),
  });
  return {
    commands: [
      { ...stepCommand('walls', 'Find walls in the picture'), menu: ['Scene', 5] },
      stepCommand('doors', 'Find doors and light leaks'),
    ],
    get tabs() {
      return guideStep.value ? [tab] : [];
    },
  };
}
