import { invalid } from '../../../shared/errors.ts';

/** The languages that Google names with a region or a script. The first code is for every other region. */
const VARIANTS: Record<string, string[]> = {
  ar: ['ar_001', 'ar_eg'],
  es: ['es', 'es_419', 'es_MX'],
  fr: ['fr', 'fr_CA'],
  nb: ['nb_NO'],
  nl: ['nl_NL'],
  nn: ['nn_NO'],
  no: ['nb_NO'],
  pt: ['pt_BR', 'pt_PT'],
  zh: ['zh_Hans', 'zh_Hant'],
};

function localeOf(tag: string): Intl.Locale {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-'));
  } catch {
    throw invalid(`"${tag}" is not a language code. Give one such as en, ja or pt_BR.`);
  }
}

/** Google's own code for a language tag: zh-CN is zh_Hans, and en-US is en. */
export function googleLanguage(tag: string): string {
  const locale = localeOf(tag);
  const { language, region } = locale;
  const codes = VARIANTS[language] ?? [];
  const wanted = [region, locale.maximize().script].map((variant) => `${language}_${variant}`.toLowerCase());
  return codes.find((code) => wanted.includes(code.toLowerCase())) ?? codes[0] ?? language;
}
