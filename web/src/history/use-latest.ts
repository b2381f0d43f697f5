import { useEffect, useRef, useState } from "preact/hooks";

export interface Latest<Value> {
  /** The answer to the last request that has been answered; undefined until then, and after a failure. */
  value: Value | undefined;
  fault: string | null;
  /** Whether a later request than that is waiting. */
  isStale: boolean;
}

/** Fetches whenever the request is another object. One is out at a time, and only the latest is ever shown. */
export function useLatest<Request, Value>(
  request: Request | null,
  fetchFor: (request: Request) => Promise<Value>,
): Latest<Value> {
  const [answer, setAnswer] = useState<{ request: Request; value?: Value; fault?: string } | null>(null);
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (isWanted && request !== null) {
        const outcome = await fetchFor(request).then(
          (value) => ({ value }),
          (error: Error) => ({ fault: error.message }),
        );
        isWanted && setAnswer({ request, ...outcome });
      }
    });
    return () => {
      isWanted = false;
    };
  }, [request]);
  const shown = request === null ? null : answer;
  return { value: shown?.value, fault: shown?.fault ?? null, isStale: request !== null && request !== answer?.request };
}
