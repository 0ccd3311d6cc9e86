import type { ComponentChildren, VNode } from 'preact';
import { FIGURE_GROUPS, type Figure, formatAmount } from '../../analysis/index.ts';

interface FigureTableProps {
  readonly caption: string;
  /** Of the figure's value, and of the remark beside it. */
  readonly heads: readonly [string, string];
  readonly rows: readonly { readonly figure: Figure; readonly remark: ComponentChildren }[];
}

export function FigureTable({ caption, heads, rows }: FigureTableProps): VNode {
  return (
    <table class="lab-figures">
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th scope="col">
            <span class="visually-hidden">Figure</span>
          </th>
          <th scope="col">{heads[0]}</th>
          <th scope="col">{heads[1]}</th>
        </tr>
      </thead>
      {FIGURE_GROUPS.map((group) => (
        <tbody key={group}>
          <tr>
            <th scope="rowgroup" colSpan={3}>
              {group}
            </th>
          </tr>
          {rows
            .filter(({ figure }) => figure.group === group)
            .map(({ figure, remark }) => (
              <tr key={figure.key}>
                <th scope="row">{figure.label}</th>
                <td>{formatAmount(figure.unit, figure.value)}</td>
                <td class="muted">{remark}</td>
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  );
}
