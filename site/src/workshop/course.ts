// The script of a workshop's first page: where the student stands, and export and import.

import { element } from "../editor/dom.ts";
import { find, findAll } from "./dom.ts";
import type { Outline } from "./page-data.ts";
import { Progress } from "./progress/progress.ts";
import { exportProgress, importProgress, readExport } from "./progress/transfer.ts";
import { standing, type Work } from "./progress/work.ts";

const count = (n: number) => `${n} ${n === 1 ? "lesson" : "lessons"}`;

export function startCourse(course: Outline): void {
  const progress = new Progress(course);
  progress.watch(() => {
    const works = progress.all();
    showStanding(course, works);
    showStrays(course, works);
    find("#saving").textContent = progress.failure;
  });
  offerTransfer(course, progress);
}

function showStanding({ lessons }: Outline, works: Map<string, Work>): void {
  findAll(".lessons .standing").forEach((mark, index) => {
    const { state, words, mark: text } = standing(works.get(lessons[index]?.id ?? ""));
    Object.assign(mark, { textContent: text, title: words, ariaLabel: words }).dataset.state = state;
  });

  const open = lessons.filter(({ id }) => !works.get(id)?.done);
  const done = lessons.length - open.length;
  find<HTMLProgressElement>(".resume progress").value = done;
  find("#tally").textContent = `${done} of ${count(lessons.length)} done`;

  const times = lessons.map(({ id }) => works.get(id)?.saved ?? 0);
  const latest = times.indexOf(Math.max(...times));
  const next = open.find((lesson) => lessons.indexOf(lesson) >= latest) ?? open[0];
  const link = find<HTMLAnchorElement>("#resume");
  link.hidden = !next;
  if (!next) return;
  link.setAttribute("href", next.path);
  link.textContent = `${times.some(Boolean) ? "Continue" : "Start"}: ${next.title}`;
}

/** A lesson may be renamed or taken out, and what was written in it is still the student's. */
function showStrays({ lessons, playground }: Outline, works: Map<string, Work>): void {
  const strays = [...works].filter(([lesson]) => !lessons.some(({ id }) => id === lesson));
  const items = strays.flatMap(([lesson, { code, earlier }]) =>
    [...(code ? [code] : []), ...earlier].map((one) => {
      const link = element("a", "", one === code ? lesson : `${lesson}, an earlier version`);
      link.setAttribute("href", `${playground}#code=${encodeURIComponent(JSON.stringify(one.scenario))}`);
      return element("li", "", link);
    }),
  );
  find("#strays").hidden = !items.length;
  find("#strays ul").replaceChildren(...items);
}

function offerTransfer(course: Outline, progress: Progress): void {
  const [name, picker] = [find<HTMLInputElement>("#student"), find<HTMLInputElement>("#picker")];
  const say = (text: string, look = "") => Object.assign(find("#outcome"), { textContent: text, className: look });

  async function take(file: File): Promise<void> {
    try {
      const given = await readExport(file, course);
      const titles = importProgress(progress, given).map((id) => course.lessons.find((l) => l.id === id)?.title ?? id);
      name.value = progress.student;
      const both = ` Both had code for ${new Intl.ListFormat("en").format(titles.map((title) => `“${title}”`))}: the newer is in the editor, and the other is under “Earlier versions” there.`;
      say(
        `Imported ${count(given.lessons.size)}${given.student && ` by ${given.student}`}.${titles.length ? both : ""}`,
      );
    } catch (error) {
      say(`${(error as Error).message} Nothing was changed.`, "error");
    }
  }

  name.value = progress.student;
  name.oninput = () => {
    progress.student = name.value;
  };
  find("#transfer").onsubmit = (event) => {
    event.preventDefault();
    exportProgress(progress, course);
    say(`Exported ${count(progress.all().size)}.`);
  };
  find("#import").onclick = () => picker.click();
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (file) void take(file);
    picker.value = "";
  };
  find("#forget").onclick = () => {
    if (!confirm("Delete your progress and all your code for this course from this browser? That can't be undone."))
      return;
    progress.forget();
    name.value = "";
    say("This browser now holds nothing of yours for this course.");
  };
}
