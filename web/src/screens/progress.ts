// A bar with Cancel, for work that lasts.
import { button, find, make } from "../dom";
import { words } from "../words";

/** Work shorter than this many milliseconds shows nothing. */
const MOMENT = 400;

export class Progress {
  private readonly bar = make("progress", { ariaLabel: words.working });
  private newest = 0;

  constructor(private readonly id: string) {}

  show([value, max]: [number, number]): void {
    Object.assign(this.bar, { max, value });
  }

  async during<T>(work: Promise<T>, cancel: () => void): Promise<T> {
    const number = ++this.newest;
    this.bar.removeAttribute("value");
    const timer = setTimeout(
      () =>
        find(this.id).replaceChildren(
          words.working,
          this.bar,
          button(words.cancel, cancel),
        ),
      MOMENT,
    );
    return work.finally(() => {
      clearTimeout(timer);
      if (number === this.newest) find(this.id).replaceChildren();
    });
  }
}
