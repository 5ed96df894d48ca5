import { wording } from './wording.ts';

const SITE_ACCESS = 'The browser keeps the extension from reaching Google.';
const SET_SITE_ACCESS = 'open its details at chrome://extensions and set "Site access" to "On all sites"';
const COUNTRY =
  "Google does not offer NotebookLM in the country that this browser's connection comes from. Signing in does not help.";
const FROZEN = 'The browser is running and does not answer. It may be frozen or suspended.';

/** Faults that look like Google's or the sign-in's, and are not. */
export const CAUSES = {
  no_site_access: wording({
    code: 'BROWSER_UNAVAILABLE',
    agent: () => `${SITE_ACCESS} Ask the user to ${SET_SITE_ACCESS}.`,
    person: () => `${SITE_ACCESS} To mend that, ${SET_SITE_ACCESS}.`,
  }),
  unsupported_country: wording({
    code: 'UPSTREAM_UNAVAILABLE',
    agent: () => `${COUNTRY} Tell the user, who may have a VPN or a proxy on.`,
    person: () => `${COUNTRY} Check for a VPN or a proxy.`,
  }),
  browser_frozen: wording({
    code: 'BROWSER_UNAVAILABLE',
    agent: () => `${FROZEN} Ask the user to bring it to the front, or to restart it.`,
    person: () => `${FROZEN} Bring it to the front, or restart it.`,
  }),
};
