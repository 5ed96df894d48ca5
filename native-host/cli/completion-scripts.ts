import { PRODUCT } from '../../shared/product.ts';
import { shellQuoted } from '../install/command-line.ts';
import type { CommandSpec } from './command.ts';

/** What may follow the words of `path`. */
interface Place {
  path: string[];
  words: string[];
  flags: string[];
}

/** The deepest first, since a shell takes the first that fits. */
function placesOf({ subcommands = {}, choices = [], flags }: CommandSpec, path: string[] = []): Place[] {
  return [
    ...Object.entries(subcommands).flatMap(([name, inner]) => placesOf(inner, [...path, name])),
    {
      path,
      words: [...Object.keys(subcommands), ...choices],
      flags: [...Object.keys(flags), 'help'].map((flag) => `--${flag}`),
    },
  ];
}

const FUNCTION = `_${PRODUCT.replaceAll('-', '_')}`;

/** Sets `offer` by the words before the cursor in `typed`, each with a space after it. Bash and zsh read it alike. */
function offers(places: Place[]): string {
  const arms = places.flatMap(({ path, words, flags }) => {
    const start = shellQuoted(path.map((word) => `${word} `).join(''));
    return [
      `    ${start}) offer='${[...words, ...flags].join(' ')}' ;;`,
      `    ${start}*) offer='${flags.join(' ')}' ;;`,
    ];
  });
  return ['  case "$typed" in', ...arms, '  esac'].join('\n');
}

function bash(places: Place[]): string {
  return `${FUNCTION}() {
  local typed='' offer word current="\${COMP_WORDS[COMP_CWORD]}"
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do typed+="$word "; done
${offers(places)}
  COMPREPLY=()
  # With no word to offer, bash completes a file name.
  [[ -z $current && $offer == -* ]] || COMPREPLY=($(compgen -W "$offer" -- "$current"))
}
complete -o default -F ${FUNCTION} ${PRODUCT}`;
}

function zsh(places: Place[]): string {
  return `${FUNCTION}() {
  local typed='' offer word
  for word in "\${(@)words[2,CURRENT-1]}"; do typed+="$word "; done
${offers(places)}
  [[ -n $PREFIX || $offer != -* ]] && compadd -- \${=offer} || _files
}
compdef ${FUNCTION} ${PRODUCT}`;
}

function fish(places: Place[]): string {
  const rules = places.flatMap(({ path, words, flags }) => {
    const rule = (pattern: string) => `complete -c ${PRODUCT} -n ${shellQuoted(`${FUNCTION} '${pattern}'`)}`;
    const start = path.map((word) => `${word} `).join('');
    const options = flags.map((flag) => `-l ${flag.slice('--'.length)}`).join(' ');
    if (!words.length) return [`${rule(`^${start}`)} ${options}`];
    return [
      `${rule(`^${start}$`)} -f -a '${words.join(' ')}'`,
      `${rule(`^${start}${path.length ? '' : '(-|$)'}`)} ${options}`,
    ];
  });
  return `function ${FUNCTION}
  set -l typed ''
  for word in (commandline -opc)[2..]
    set typed "$typed$word "
  end
  string match -qr -- $argv[1] "$typed"
end
${rules.join('\n')}`;
}

export const SHELLS = new Map(Object.entries({ bash, zsh, fish }));

export function completionScript(shell: string, program: CommandSpec): string | undefined {
  return SHELLS.get(shell)?.(placesOf(program));
}
