import { expect, test } from './support/table.ts';

const HALL = {
  name: 'Hall',
  terrain: ['....'],
  ambient: 'bright',
  creatures: [{ name: 'Ann', cell: [0, 0], player: true }],
};

test('a button lets phones join a running server, again after its restart, and another shuts them out', async ({
  table,
}) => {
  const { gm } = table;
  table.access = [];
  await table.open(HALL);
  expect(gm.page.url()).not.toContain('#');
  await expect(gm.button("Ann's link")).toHaveCount(0);
  await gm.expectAccessible();
  await gm.button('Let phones join').click();

  const link = new URL(await table.linkOf('Ann'));
  await expect(gm.button('Let phones join')).toHaveCount(0);
  link.hostname = '127.0.0.1';
  const ann = await table.phone(link.href);
  await ann.expectAt(0, 0);
  await gm.goto(gm.page.url());
  await table.showTab();
  await expect(gm.page.getByText('Connected', { exact: true })).toBeVisible();

  await table.stopServer();
  await table.startServer();
  await ann.expectText('Waiting for the GM…');
  await gm.button('Let phones join').click();
  await expect(ann.page.getByRole('status')).toBeEmpty();
  await ann.page.keyboard.press('ArrowRight');
  await ann.expectAt(1, 0);

  await gm.button('Close to the network').click();
  await ann.expectText('Waiting for the GM…');
  await expect(gm.button("Ann's link")).toHaveCount(0);
  await gm.button('Let phones join').click();
  await expect(ann.page.getByRole('status')).toBeEmpty();
});

test("without the GM's token, the button says where to get it", async ({ table }) => {
  const { gm } = table;
  await gm.goto();
  await table.showTab();
  await gm.button('Let phones join').click();
  await expect(gm.page.getByText("This page lacks the GM's token")).toBeVisible();
});
