import { useEffect, useRef, useState } from "preact/hooks";
import { playgroundAddress } from "../evaluator/assets.ts";
import type { Format, Secrets } from "../evaluator/publishing.ts";
import { withView } from "../saving/view.ts";
import { Dialog } from "./Dialog.tsx";
import { saveFile } from "./save-file.ts";
import { useStore } from "./store-context.ts";
import { Tabs } from "./Tabs.tsx";

/** Some chat programs cut a message at this many characters. */
const CHAT_LIMIT = 2000;

const formats: Record<Format, { title: string; about: string }> = {
  link: { title: "Link", about: "It holds the whole scenario. No server stores anything." },
  embed: { title: "Embed", about: "HTML that shows this scenario live in your own page." },
  iframe: { title: "Iframe", about: "For a site that allows frames, and no scripts." },
  markdown: { title: "Markdown", about: "For a bug report: the scenario, what each cycle gave, and the link." },
  text: { title: "Text", about: "For hclplay run, or for an embed's src." },
};

const tabs = Object.entries(formats).map(([id, { title }]) => ({ id: id as Format, content: title }));

/** `address` is the site's, where this is the site. */
export function Share({ address }: { address?: string }) {
  const store = useStore();
  const [text, setText] = useState("");
  return (
    <>
      <button
        type="button"
        class="outlined"
        aria-haspopup="dialog"
        disabled={store.opening.value || store.session.withheld.value}
        onClick={() => setText(JSON.stringify(withView(store)))}
      >
        Share
      </button>
      {text && (
        <Dialog title="Share" onClose={() => setText("")}>
          <Sharing text={text} address={address ?? playgroundAddress()} />
        </Dialog>
      )}
    </>
  );
}

/** The answer to the newest question, and nothing while that is out. */
function useAnswer<T>(question: string, ask: () => Promise<T>): { value?: T; error?: string } {
  const [answer, setAnswer] = useState<{ question: string; value?: T; error?: string }>();
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ question, value }),
      (error: Error) => wanted && setAnswer({ question, error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [question]);
  return answer?.question === question ? answer : {};
}

function Sharing({ text, address }: { text: string; address: string }) {
  const { session } = useStore();
  const [format, setFormat] = useState<Format>("link");
  const [withoutSecrets, setWithoutSecrets] = useState(false);
  const [outcome, setOutcome] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const sharing = { text, address, withoutSecrets };

  const secrets = useAnswer("", () => session.ask("secrets", { text }));
  const shared = useAnswer(`${format} ${withoutSecrets}`, () => session.askWithAssets("share", { ...sharing, format }));
  // Nothing can be copied before it is known what to warn of.
  const written = (secrets.value && shared.value?.value.text) ?? "";
  const error = secrets.error ?? shared.error;
  useEffect(() => setOutcome(""), [written]);

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(written);
      setOutcome("Copied.");
    } catch {
      // A page on plain HTTP has no clipboard.
      field.current?.focus();
      setOutcome("It is selected: copy it with your keyboard or the menu.");
    }
  }

  async function download() {
    try {
      const [{ zip }, files] = await Promise.all([import("../saving/zip.ts"), session.ask("bundle", sharing)]);
      saveFile("scenario.zip", zip("scenario", files));
    } catch (error) {
      setOutcome(`The zip could not be made: ${(error as Error).message}`);
    }
  }

  return (
    <>
      {secrets.value && <SecretsWarning {...secrets.value} leftOut={withoutSecrets} onChange={setWithoutSecrets} />}
      <div class="bar">
        <Tabs label="Formats" class="tabs" tabs={tabs} selected={format} onSelect={(id) => setFormat(id)} />
      </div>
      <p class="quiet">{formats[format].about}</p>
      <textarea
        ref={field}
        class={`shared as-${format}`}
        aria-label={formats[format].title}
        readOnly
        value={written}
        placeholder={error ? "" : "Writing…"}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div role="alert">
        {error && <p class="caution">This scenario cannot be shared as it is: {error}</p>}
        {format === "link" && written.length > CHAT_LIMIT && (
          <p class="caution">
            This link has {written.length.toLocaleString("en")} characters, and chat programs may cut one past 2,000.
            The zip and the text arrive whole.
          </p>
        )}
      </div>
      <div class="actions">
        <button type="button" class="primary" disabled={!written} onClick={copy}>
          Copy
        </button>
        <span role="status">{outcome}</span>
        <span class="spacer" />
        <button
          type="button"
          class="outlined"
          title="Each cycle's files, and the real tool's commands"
          disabled={!secrets.value}
          onClick={download}
        >
          Download zip
        </button>
      </div>
    </>
  );
}

const inWords = (items: string[]) =>
  new Intl.ListFormat("en").format(items.length > 6 ? [...items.slice(0, 5), `${items.length - 5} more`] : items);

function SecretsWarning(props: Secrets & { leftOut: boolean; onChange(leftOut: boolean): void }) {
  const { found, unread, leftOut, onChange } = props;
  if (!found.length && !unread.length) return null;
  return (
    <div class="caution" role="alert">
      {found.length > 0 && (
        <>
          <p>
            {leftOut
              ? `Left out: ${inWords(found)}. Without that, the results may differ.`
              : `What you share will hold ${inWords(found)}, for anyone who has it to read.`}
          </p>
          <label>
            <input type="checkbox" checked={leftOut} onChange={(event) => onChange(event.currentTarget.checked)} />
            Leave {found.length > 1 ? "them" : "it"} out
          </label>
        </>
      )}
      {unread.length > 0 && (
        <p>A syntax error may hide a sensitive value in {inWords(unread)}, which stays as it is.</p>
      )}
    </div>
  );
}
