import browser from 'webextension-polyfill';
import { once } from '../../shared/async.ts';
import { NOTEBOOK_HOSTS, NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';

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

export const MEDIA_URL = /^https:\/\/([a-z0-9-]+\.(googleusercontent|usercontent\.google)|lh3\.google)\.com\//;
const MEDIA_RULE = 10;

/** One report says that the media hosts refuse a request unless it looks like the site's. */
export function poseAsSite(isOn: boolean): Promise<void> {
  return isOn
    ? setHeaders(
        MEDIA_RULE,
        { regexFilter: MEDIA_URL.source },
        { 'sec-fetch-site': 'cross-site', referer: `${NOTEBOOK_ORIGIN}/` },
      )
    : browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [MEDIA_RULE] });
}
