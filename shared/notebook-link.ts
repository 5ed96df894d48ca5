import * as z from 'zod';

export const NOTEBOOK_ORIGIN = 'https://notebook.google.com';
export const NOTEBOOK_HOSTS = ['notebook.google.com', 'notebooklm.google.com'];
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** An id in any case, or a link on either host, as a lower-case id. Messages never repeat the input. */
export const NotebookId = z.string().transform((input, context) => {
  const text = input.trim().toLowerCase();
  if (UUID.test(text)) return text;
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  const id = /^(?:\/u\/\d+)?\/notebook\/([^/]+)/.exec(url?.pathname ?? '')?.[1] ?? '';
  if (url && /^https?:$/.test(url.protocol) && NOTEBOOK_HOSTS.includes(url.host) && UUID.test(id)) return id;
  context.addIssue(
    url?.hostname.endsWith('.cloud.google.com')
      ? 'this links to the Cloud enterprise edition. That edition is not supported'
      : `expected a notebook id or a link like ${NOTEBOOK_ORIGIN}/notebook/<id>`,
  );
  return z.NEVER;
});
