import { Journal } from '../../extension/journal/journal.ts';
import { Store } from '../../extension/journal/store.ts';
import { BridgeError } from '../../shared/errors.ts';

export const FATES = ['lands', 'refused', 'lost', 'reply lost', 'late', 'crash before', 'crash after'] as const;

/** The smallest thing that a journal can write to: a list of words, behind a link that fails as it is told to. */
export class ToyNotebook {
  things: { id: string; word: string }[] = [];
  late: string[] = [];
  journal!: Journal;
  readonly kind: any = {
    type: 'creation',
    name: 'word',
    noun: 'word',
    read: async () => ({ things: [...this.things] }),
    subject: (word: string) => word,
    evidence: async () => 'content',
    resembles: (word: string, thing: any) => thing.word === word,
  };
  readonly place: any = {
    account: 'me',
    notebookId: 'nb',
    may: { write: true },
    identify: async () => ({ moved: false, newSender: () => ({ mayHaveLanded: true, trace: { resent: 'no' } }) }),
  };

  constructor(private readonly name: string = crypto.randomUUID()) {}

  async restart(): Promise<this> {
    this.journal?.store.db.close();
    this.journal = new Journal(await Store.open(this.name), [this.kind], async () => [], 0);
    return this;
  }

  land(word: string) {
    return this.things[this.things.push({ id: crypto.randomUUID(), word }) - 1];
  }

  /** Gives 'ok', an error code or 'crashed'. */
  write(key: string, word: string, fate: (typeof FATES)[number]): Promise<string> {
    return new Promise((resolve) => {
      const send = async (sender: any) => {
        if (fate === 'lands') return [this.land(word)];
        if (fate === 'reply lost' || fate === 'crash after') this.land(word);
        if (fate === 'late') this.late.push(word);
        if (fate.startsWith('crash')) return new Promise<never>(() => resolve(this.restart().then(() => 'crashed')));
        sender.mayHaveLanded = fate !== 'refused';
        throw new BridgeError('UPSTREAM_UNAVAILABLE', fate);
      };
      this.journal.run(this.place, 'add', key, { kind: this.kind, items: [{ intent: word, label: word }], send }).then(
        ({ writes }) => resolve(this.journal.markReturned(writes.map(({ id }) => id)).then(() => 'ok')),
        (error) => resolve(error.code ?? Promise.reject(error)),
      );
    });
  }
}
