import browser from 'webextension-polyfill';
import { once } from '../../shared/async.ts';
import { NOTEBOOK_HOSTS } from '../../shared/notebook-link.ts';

/** fetch() cannot set these headers. A rule can, and `initiatorDomains` keeps it away from the user's tabs. */
function setHeaders(id: number, condition: { regexFilter: string }, headers: Record<string, string>): Promise<void> {
  const requestHeaders = Object.entries(headers).map(([header, value]) => ({
    header,
    value,
    operation: 'set' as const,
  }));
  return browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [id],
    addRules: [
      {
        id,
        action: { type: 'modifyHeaders', requestHeaders },
        condition: { ...condition, initiatorDomains: [browser.runtime.id], resourceTypes: ['xmlhttprequest'] },
      },
    ],
  });
}

/** Nobody knows whether Google takes questions and uploads from another origin, so they carry the site's own. */
export const useSiteOrigin = once(() =>
  Promise.all(
    NOTEBOOK_HOSTS.map((host, index) =>
      setHeaders(
        index + 1,
        { regexFilter: `^https://${host.replaceAll('.', '\\.')}/(upload/|_/LabsTailwindUi/data/google)` },
        { origin: `https://${host}`, referer: `https://${host}/` },
      ),
    ),
  ),
);
