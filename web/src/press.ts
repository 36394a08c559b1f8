// The engine: loaded once on the page for quick text work, and run in workers for layout.
import { XzReadableStream } from "xz-decompress";
import init from "../.build/engine.js";
import { type Answer, type Job, toProblem } from "./types";

/** A job that has run this long, in milliseconds, is stopped when a newer one arrives. */
const PATIENCE = 250;
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export async function loadEngine(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(PACKED_ENGINE), (character) => character.charCodeAt(0));
  const unpacked = new XzReadableStream(new Blob([packed]).stream());
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

interface Order {
  job: Job;
  done: (answer: Answer | null) => void;
}

/** One worker, for which only the newest job matters. A job that is overtaken answers null. */
export class Press {
  private worker: Worker | null = null;
  private running: Order | null = null;
  private waiting: Order | null = null;
  private timer = 0;

  constructor(private readonly engine: WebAssembly.Module) {}

  run(job: Job): Promise<Answer | null> {
    return new Promise((done) => {
      if (this.running && !this.waiting) this.timer = window.setTimeout(() => this.abandon(null), PATIENCE);
      this.waiting?.done(null);
      this.waiting = { job, done };
      if (!this.running) this.finish(null);
    });
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = null;
  }

  private abandon(answer: Answer | null): void {
    this.stop();
    this.finish(answer);
  }

  private finish(answer: Answer | null): void {
    clearTimeout(this.timer);
    this.running?.done(this.waiting ? null : answer);
    [this.running, this.waiting] = [this.waiting, null];
    if (this.running) (this.worker ??= this.start()).postMessage(this.running.job);
  }

  private start(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => this.finish(data);
    worker.onerror = (event) => this.abandon({ problem: toProblem(event) });
    worker.postMessage(this.engine);
    return worker;
  }
}

/** Runs one job in a worker of its own, where typing cannot interrupt it. */
export async function runAlone(engine: WebAssembly.Module, job: Job): Promise<Answer | null> {
  const press = new Press(engine);
  return press.run(job).finally(() => press.stop());
}
