import type { Feature } from '../../pipeline/feature.ts';
import { request_access } from './access.ts';
import { configure_notebook } from './configure.ts';
import { create_notebook, offer_accounts } from './create.ts';
import { notebookCreation, notebookSettings, sharingChange } from './kinds.ts';
import { list_notebooks } from './list.ts';
import { check_apps, get_notebook_metadata } from './metadata.ts';
import { request_notebooks } from './request.ts';
import { select_notebook } from './select.ts';
import { share_notebook } from './share.ts';
import { NOTEBOOK_UNDOS } from './undo.ts';
export const notebooks = {
  handlers: {
    request_access,
    offer_accounts,
    check_apps,
    list_notebooks,
    select_notebook,
    get_notebook_metadata,
    request_notebooks,
    create_notebook,
    configure_notebook,
    share_notebook,
  },
  kinds: [notebookCreation, notebookSettings, sharingChange],
  undos: NOTEBOOK_UNDOS,
} satisfies Feature;
