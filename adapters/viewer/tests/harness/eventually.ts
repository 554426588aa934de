import { setTimeout } from "node:timers/promises";

/** ms. Only a failure takes so long. */
export const patience = 90_000 * Number(process.env.DTC_TEST_SLOWNESS ?? 1);

/** Tries a check until it throws no more, and gives what it returns. */
export async function eventually<T>(check: () => Promise<T> | T): Promise<T> {
  const end = performance.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > end) throw error;
    }
    await setTimeout(100);
  }
}
