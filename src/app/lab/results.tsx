import { Download, FolderOpen } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  chartTitle,
  describeMachine,
  describeRun,
  type LabFigure,
  FIGURE_GROUPS,
  figuresOf,
  formatAmount,
  formatChange,
  formatSpread,
  type LabReport,
  sweepChart,
  writeLabCsv,
  writeLabJson,
} from '../../analysis/index.ts';
import { Button, chooseFiles, Section, Select } from '../../ui/index.ts';
import { stemOf } from '../files/file-names.ts';
import { download } from '../files/save/deliver.ts';
import type { Lab } from './lab.ts';

interface FigureTableProps {
  readonly caption: string;
  /** Of the figure's value, and of the remark under it. */
  readonly heads: readonly [string, string];
  readonly rows: readonly { readonly figure: LabFigure; readonly remark: ComponentChildren }[];
}

function FigureTable({ caption, heads, rows }: FigureTableProps): VNode {
  return (
    <table class="lab-figures">
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th scope="col">
            <span class="visually-hidden">Figure</span>
          </th>
          <th scope="col">
            {heads[0]} <small>{heads[1]}</small>
          </th>
        </tr>
      </thead>
      {FIGURE_GROUPS.map((group) => (
        <tbody key={group}>
          <tr>
            <th scope="rowgroup" colSpan={2}>
              {group}
            </th>
          </tr>
          {rows
            .filter(({ figure }) => figure.group === group)
            .map(({ figure, remark }) => (
              <tr key={figure.key}>
                <th scope="row">{figure.label}</th>
                <td>
                  {formatAmount(figure.unit, figure.value)} <small class="muted">{remark}</small>
                </td>
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  );
}

export function Results({ report }: { readonly report: LabReport }): VNode {
  const { runs, sweep, name, seed } = report;
  const [step, setStep] = useState(runs.length - 1);
  const chart = sweep && sweepChart(report, sweep);
  const saving = (label: string, ending: string, write: () => string): VNode => (
    <Button
      icon={Download}
      aria-label={`Save ${label}`}
      onClick={() => download(`${stemOf(name)}-benchmark${ending}`, new Blob([write()]))}
    >
      {label}
    </Button>
  );
  return (
    <Section title="Results">
      <p class="muted">
        {name}. {describeMachine(report)}, seed {seed}.
      </p>
      {chart && (
        <>
          <img
            class="lab-chart"
            src={`data:image/svg+xml,${encodeURIComponent(chart)}`}
            alt={`${chartTitle(sweep)}. The table below has the figures of each step.`}
          />
          <Select
            label="Step"
            hideLabel
            value={String(step)}
            options={runs.map((run, index) => ({ value: String(index), label: describeRun(run) }))}
            onChange={(index) => setStep(Number(index))}
          />
        </>
      )}
      <FigureTable
        caption={describeRun(runs[step])}
        heads={['Median', 'spread']}
        rows={figuresOf(runs[step]).map((figure) => ({ figure, remark: formatSpread(figure) }))}
      />
      <p class="field-note">The spread runs from the best sample to the 90th percentile.</p>
      <div class="row">
        {saving('JSON', '.json', () => writeLabJson(report))}
        {saving('CSV', '.csv', () => writeLabCsv(report))}
        {chart && saving('Chart', '.svg', () => chart)}
      </div>
    </Section>
  );
}

export function Compare({ lab }: { readonly lab: Lab }): VNode {
  const [previous, comparison] = [lab.previous.value, lab.comparison.value];
  const chooseRun = async (): Promise<void> => {
    const [file] = await chooseFiles({ accept: '.json' });
    if (file) await lab.compareWith(file);
  };
  return (
    <Section title="Compare with">
      <div class="row">
        <Button disabled={!previous} onClick={() => previous && lab.compareWith(previous)}>
          Previous run
        </Button>
        <Button icon={FolderOpen} onClick={chooseRun}>
          Saved run…
        </Button>
      </div>
      {comparison?.notes.map((note) => (
        <p key={note} class="muted">
          {note}
        </p>
      ))}
      {comparison?.runs.map(({ title, changes }) => (
        <FigureTable
          key={title}
          caption={title}
          heads={['Before', 'now / before']}
          rows={changes.map((change) => ({
            figure: change.before,
            remark: <span class={`lab-${change.verdict}`}>{formatChange(change)}</span>,
          }))}
        />
      ))}
    </Section>
  );
}
