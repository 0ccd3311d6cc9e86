import type { Page } from '@playwright/test';

/** The side panel, or the dialog over it, worked by its labels. */
export function panelOf(page: Page, role: 'complementary' | 'dialog' = 'complementary') {
  const root = page.getByRole(role);
  const field = (label: string) => root.getByLabel(label, { exact: true });
  const button = (name: string | RegExp) => root.getByRole('button', { name, exact: true });
  return {
    root,
    field,
    button,
    chosen: (label: string) => field(label).locator('option:checked'),
    choose: (label: string, option: string) => field(label).selectOption({ label: option }),
    tab: (name: string) => root.getByRole('tab', { name }).click(),
    unfold: (title: string) => root.locator('summary', { hasText: title }).click(),
    async enter(label: string, text: string) {
      await field(label).fill(text);
      await field(label).press('Enter');
    },
    async pickSource(opener: string, name: string) {
      await button(opener).click();
      await page.getByRole('combobox', { name: 'Search the sources' }).fill(name);
      await page.getByRole('listbox').getByText(name, { exact: true }).click();
    },
  };
}

export const playBy = (page: Page, label: string) =>
  page.getByRole('banner').getByLabel('Ruleset').selectOption({ label });
