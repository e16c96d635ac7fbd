import { batch, type Signal, signal } from "@preact/signals";
import * as assets from "../../evaluator/assets.ts";
import { Client } from "../../evaluator/client.ts";
import type { Exercise, Grade } from "../../evaluator/grading.ts";
import type { Scenario } from "../../scenario.ts";

/** Runs the checks in a worker of their own, so that no key's result ever waits for them. */
export class Grader {
  readonly grade: Signal<Grade>;
  /** The grade is that of some earlier code, and none is on its way. */
  readonly stale = signal(false);
  /** The code that the grade is of, once there is one from the worker. */
  readonly graded = signal<Scenario | undefined>(undefined);
  /** Why there is no grade. */
  readonly failure = signal("");

  readonly #client = new Client(assets);
  #wanted?: Scenario;
  #working = false;

  constructor(
    private readonly exercise: Exercise,
    first: Grade,
    private readonly onGrade: (grade: Grade) => void,
  ) {
    this.grade = signal(first);
  }

  /** One question is out at a time, and the next is about whatever is newest by then. */
  async check(scenario: Scenario): Promise<void> {
    if (scenario === this.#wanted) return;
    this.#wanted = scenario;
    if (this.#working) return;
    this.#working = true;
    let work: Scenario | undefined;
    while (work !== this.#wanted) {
      work = this.#wanted;
      try {
        const { grade } = (await this.#client.askWithAssets("grade", { exercise: this.exercise, work })).value;
        this.#show(work, grade.unparsed ? undefined : grade, "");
        if (work === this.#wanted && !grade.unparsed) this.onGrade(grade);
      } catch (error) {
        this.#show(work, undefined, (error as Error).message);
      }
    }
    this.#working = false;
  }

  #show(work: Scenario, grade: Grade | undefined, failure: string): void {
    batch(() => {
      if (grade) [this.grade.value, this.graded.value] = [grade, work];
      this.stale.value = !grade;
      this.failure.value = failure;
    });
  }
}
