import { useEffect, useRef, useState } from 'preact/hooks';

/** Asks once for each key in each round, and gives the replies as they come. An earlier round's stands until then. */
export function useReplies<Reply>(requests: Map<string, () => Promise<Reply>>, round: number): Map<string, Reply> {
  const [replies, setReplies] = useState(new Map<string, Reply>());
  const rounds = useRef({ asked: new Map<string, number>(), shown: new Map<string, number>() }).current;
  useEffect(() => {
    for (const [key, request] of requests) {
      if (rounds.asked.get(key) === round) continue;
      rounds.asked.set(key, round);
      void request().then((reply) => {
        if (round < (rounds.shown.get(key) ?? 0)) return;
        rounds.shown.set(key, round);
        setReplies((earlier) => new Map(earlier).set(key, reply));
      });
    }
  });
  return replies;
}

/** The same for one request, which is not made while its key is undefined. */
export function useReply<Reply>(key: string | undefined, request: () => Promise<Reply>, round: number) {
  const replies = useReplies(new Map(key === undefined ? [] : [[key, request]]), round);
  return key === undefined ? undefined : replies.get(key);
}
