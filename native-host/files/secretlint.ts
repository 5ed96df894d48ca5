import { extname } from 'node:path';
import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules as recommended } from '@secretlint/secretlint-rule-preset-recommend';

// The profiler has no switch. It keeps every mark for good, and searches them all at each new one.
secretLintProfiler.mark = () => {};

const PREFIX = '@secretlint/secretlint-rule-';
const rules = recommended
  // That rule obeys `secretlint-disable` comments, by which a file would vouch for itself.
  .filter(({ meta }) => meta.id !== `${PREFIX}filter-comments`)
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true }, allowMessageIds: ['AWSAccountID'] }));

/** The name of the first rule that finds a secret, such as "aws". */
export async function ruleThatFinds(filePath: string, content: string): Promise<string | undefined> {
  const { messages } = await lintSource({
    source: { filePath, content, ext: extname(filePath), contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages[0]?.ruleId.replace(PREFIX, '');
}
