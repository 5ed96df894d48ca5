/** Every page of a paged result. */
export async function allPages<Page extends { next_cursor?: string }>(
  read: (cursor: string | undefined) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do pages.push(await read(pages.at(-1)?.next_cursor));
  while (pages.at(-1)?.next_cursor);
  return pages;
}
