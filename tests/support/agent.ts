import { deepStrictEqual } from 'node:assert';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ToolName } from '../../shared/contracts/index.ts';
import { TOOLS } from '../../shared/contracts/index.ts';

/** Every result in every test holds just what its contract says, so the reference is whole. */
function requireDeclared(name: string, { ok, redacted, kept_at, unread, ...result }: any): void {
  const { output, scope } = TOOLS[name as ToolName];
  const { notebook_id, notebook_title } = result;
  const declared = output().parse(result);
  deepStrictEqual(result, scope === 'notebook' ? { ...declared, notebook_id, notebook_title } : declared);
}

/** A real MCP client, with results unwrapped. */
export class Agent {
  /** Everything that the server sent or printed. */
  heard: string[] = [];
  pid = -1;

  constructor(readonly client = new Client({ name: 'test-agent', version: '1.0.0' })) {}

  async connect(transport: Transport): Promise<this> {
    await this.client.connect(transport);
    return this;
  }

  async call(name: string, args: Record<string, unknown> = {}, options?: RequestOptions): Promise<any> {
    const reply: any = await this.client.callTool({ name, arguments: args }, undefined, {
      timeout: 300_000,
      ...options,
    });
    this.heard = [...this.heard.slice(-200), reply.content[0].text];
    const result = JSON.parse(reply.content[0].text);
    if (result.ok === Boolean(reply.isError)) throw new Error(`isError does not match ok in ${reply.content[0].text}`);
    if (result.ok) requireDeclared(name, result);
    return result;
  }

  async ok(name: string, args?: Record<string, unknown>): Promise<any> {
    const result = await this.call(name, args);
    if (!result.ok) throw new Error(`${name} failed: ${JSON.stringify(result.error)}`);
    return result;
  }

  async error(name: string, args?: Record<string, unknown>): Promise<any> {
    const result = await this.call(name, args);
    if (result.ok) throw new Error(`${name} should have failed: ${JSON.stringify(result).slice(0, 500)}`);
    return result.error;
  }

  /** Every page of a paged result. */
  async pages(name: string, args: Record<string, unknown> = {}): Promise<any[]> {
    const pages = [await this.ok(name, args)];
    while (pages.at(-1).next_cursor) pages.push(await this.ok(name, { ...args, cursor: pages.at(-1).next_cursor }));
    return pages;
  }
}
