import './lab.css';
import { signal } from '@preact/signals';
import { Gauge } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Editor, Feature, PanelTab } from '../core/index.ts';
import { HotSpotSection } from './hot-spots.tsx';
import { Lab } from './lab.ts';
import { Compare, Results } from './results.tsx';
import { SetUp } from './set-up.tsx';

const bringIntoView = (results: HTMLElement | null): void => results?.scrollIntoView({ block: 'nearest' });

function LabTab({ editor, lab }: { readonly editor: Editor; readonly lab: Lab }): VNode {
  const [report, spots] = [lab.report.value, lab.hotSpots.value];
  return (
    <>
      <SetUp lab={lab} settings={editor.scene.settings} />
      {report && (
        <div key={report.date} ref={bringIntoView}>
          <Results report={report} />
        </div>
      )}
      {spots && spots.areas.length > 0 && <HotSpotSection editor={editor} lab={lab} spots={spots} />}
      {report && <Compare lab={lab} />}
      <p class="visually-hidden" role="status">
        {report && lab.progress.value === null && 'The results are ready.'}
      </p>
    </>
  );
}

export function benchmarkLab(editor: Editor): Feature {
  const lab = new Lab(editor);
  const tab: PanelTab = {
    id: 'benchmark',
    label: 'Benchmark',
    secret: true,
    occasional: true,
    icon: Gauge,
    View: () => <LabTab editor={editor} lab={lab} />,
  };
  // Few tables need it, so it joins the tabs only once it is asked for.
  const wanted = signal(false);
  return {
    get tabs() {
      return wanted.value ? [tab] : [];
    },
    commands: [
      {
        id: 'benchmark',
        label: 'Benchmark',
        icon: Gauge,
        menu: ['Scene', 7],
        run: () => {
          wanted.value = true;
          editor.panel.show(tab.id);
        },
      },
    ],
  };
}
