// Running jobs in a worker, with whichever engine and fonts they turn out to need.
import { type Engine, fallbackFonts, fullEngine, previewEngine } from "./parts";
import type { Tasks } from "./tasks";
import { type Answer, type Order, type Progress, toProblem } from "./types";

type Result<Task extends keyof Tasks> = ReturnType<Tasks[Task]>;
type Reply = Answer<unknown> | null;

/** A job that has run this long, in milliseconds, is stopped when a newer one arrives. */
const PATIENCE = 250;

/**
 * One worker, for which only the newest job matters. A job that is overtaken or cancelled answers
 * null.
 */
export class EngineClient {
  private worker: { thread: Worker; engine: Engine } | null = null;
  private fonts: Uint8Array[] = [];
  private newest = 0;
  private running: Promise<unknown> = Promise.resolve();
  private giveUp: ((answer: Reply) => void) | null = null;

  constructor(
    private readonly onProgress: (progress: Progress) => void = () => undefined,
    private engine = previewEngine,
  ) {}

  async run<Task extends keyof Tasks>(
    task: Task,
    ...inputs: Parameters<Tasks[Task]>
  ): Promise<Answer<Result<Task>> | null> {
    const number = ++this.newest;
    const timer = setTimeout(() => {
      if (number === this.newest && this.giveUp) this.stop();
    }, PATIENCE);
    await this.running;
    clearTimeout(timer);
    const answer = await this.attempt({ task, inputs }, number).catch(
      (thrown: unknown) => ({
        problem: toProblem(thrown),
      }),
    );
    return number === this.newest
      ? (answer as Answer<Result<Task>> | null)
      : null;
  }

  cancel(): void {
    this.newest++;
    this.stop();
  }

  private stop(answer: Reply = null): void {
    this.worker?.thread.terminate();
    this.worker = null;
    this.giveUp?.(answer);
  }

  private async attempt(
    job: Omit<Order, "fonts">,
    number: number,
  ): Promise<Reply> {
    const engine = await this.engine();
    if (number !== this.newest) return null;
    const sent = this.send(engine, job);
    this.running = sent;
    const answer = await sent;
    const need = answer && "problem" in answer ? answer.problem.code : "";
    if (need === "needs-full-engine") {
      this.engine = fullEngine;
      return this.attempt(job, number);
    }
    if (need === "needs-fonts") {
      this.fonts = await fallbackFonts().catch(() => []);
      if (this.fonts.length) return this.attempt(job, number);
    }
    return answer;
  }

  private send(engine: Engine, job: Omit<Order, "fonts">): Promise<Reply> {
    if (this.worker?.engine !== engine) {
      this.stop();
      this.worker = { thread: new Worker(engine.script), engine };
      this.worker.thread.postMessage(engine.module);
    }
    const { thread } = this.worker;
    return new Promise((done) => {
      const finish = (answer: Reply): void => {
        this.giveUp = null;
        done(answer);
      };
      this.giveUp = finish;
      thread.onmessage = ({ data }: MessageEvent<Reply | Progress>) =>
        Array.isArray(data) ? this.onProgress(data) : finish(data);
      thread.onerror = (event) => this.stop({ problem: toProblem(event) });
      thread.postMessage({ ...job, fonts: this.fonts });
    });
  }
}

/** Does one task in a worker of its own, and throws as the engine does. */
export async function runOnce<Task extends keyof Tasks>(
  task: Task,
  ...inputs: Parameters<Tasks[Task]>
): Promise<Result<Task>> {
  const engine = new EngineClient();
  const answer = await engine.run(task, ...inputs);
  engine.cancel();
  if (answer && "result" in answer) return answer.result;
  throw JSON.stringify(answer?.problem);
}
