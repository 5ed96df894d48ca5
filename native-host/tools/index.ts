import type { ToolName } from '../../shared/operations/index.ts';
import { add_source } from './add-source.ts';
import { get_health } from './health.ts';
import { list_notebooks, select_notebook } from './notebooks.ts';
import type { ServerPart } from './tool.ts';

export const SERVER_PARTS: { [Name in ToolName]?: ServerPart<Name> } = {
  get_health,
  list_notebooks,
  select_notebook,
  add_source,
};
