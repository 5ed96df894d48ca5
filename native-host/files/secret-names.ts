const KEY_TYPES = 'pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|env|tfvars|tfstate|ovpn|keytab';
const KEY_FILE = new RegExp(
  `^(id_(rsa|dsa|ecdsa|ed25519).*|credentials(\\.json)?|wp-config\\.php.*|.*\\.(${KEY_TYPES}))$`,
  'i',
);
const KEY_TYPE_INSIDE = new RegExp(`\\.(${KEY_TYPES})[^a-z]`, 'i');
const SECRET_WORD =
  /(?<![a-z])(secrets?|credentials?|creds|passwords?|(ht)?passwd|pgpass|netrc|kubeconfig|service[_ -]?account[_ -]?key|(api|access|private)[_ -]?keys?|(recovery|backup)[_ -]?codes?)(?![a-z])/i;
const SECRET_FOLDER = /^secrets?$/i;
const COPY_ENDING = /(\.(bak|backup|old|orig|save|copy|tmp|local|dev|prod|production|staging|\d+))+$/i;
/** Where values are kept, and not written about. A name with no ending counts too. */
const DATA =
  /^[^.]*$|\.(json[c5l]?|ya?ml|toml|ini|cfg|conf|config|properties|xml|plist|txt|[ct]sv|kubeconfig|secrets?|credentials|(ht)?passwd)$/i;
const CODE_OR_PROSE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|scala|swift|c|h|[ch]pp|cc|cs|php|exs?|dart|lua|vue|svelte|mdx?|rst|adoc|tex|html?|pdf|docx|pptx|epub)$/i;

/** For a folder as for a file. */
export function secretName(name: string): string | undefined {
  if (name.startsWith('.')) return 'a dotfile or dot-folder';
  return KEY_FILE.test(name) ? 'a key file' : undefined;
}

/** Judges every part of a file's name. Code and prose about secrets are left to the scan of their content. */
export function secretFileName(name: string, folderName: string): string | undefined {
  const plain = secretName(name);
  if (plain || CODE_OR_PROSE.test(name)) return plain;
  const original = name.replace(COPY_ENDING, '');
  if (CODE_OR_PROSE.test(original)) return undefined;
  if (KEY_TYPE_INSIDE.test(name)) return 'a key file';
  const words = original.replace(/([a-z])([A-Z])/g, '$1 $2');
  const isNamedSo = SECRET_WORD.test(original) || SECRET_WORD.test(words) || SECRET_FOLDER.test(folderName);
  return isNamedSo && DATA.test(original) ? 'a file named like a store of secrets' : undefined;
}
