import type { ComponentChildren, VNode } from 'preact';
import { FIGURE_GROUPS, type Figure, formatAmount } from '../../analysis/index.ts';

interface FigureTableProps {
  readonly caption: string;
  /** Of the figure's value, and of the remark under it. */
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
