// offline-worker.js. It is the same for every release: pages tell it which to store, and it serves each tab from its own.

import { type Greeting, releaseOf } from "./release.ts";
import { NEWEST, Shelves } from "./shelves.ts";

/** How long a page that is stored waits for the server's, which may be of a newer release. */
const PATIENCE_MS = 1000;

/** A name with a hash of the content in it means the same in every release. */
const HASHED = /^(?:playground\/)?[\w-]+-(?:[A-Z\d]{8}\.js|[a-f\d]{8}\.bin)$/;

// TypeScript's types for workers cannot be in one program with those for pages.
interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends WorkerEvent {
  request: Request;
  clientId: string;
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

interface GreetingEvent extends WorkerEvent {
  data: Greeting;
  source: { id: string; postMessage(release: string): void };
}

declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; get(id: string): Promise<unknown> };
  skipWaiting(): Promise<void>;
  oninstall(event: WorkerEvent): void;
  onactivate(event: WorkerEvent): void;
  onmessage(event: GreetingEvent): void;
  onfetch(event: FetchEvent): void;
};

const root = self.registration.scope;
const shelves = new Shelves(root);
let chores: Promise<unknown> = Promise.resolve();

self.oninstall = (event) => event.waitUntil(self.skipWaiting());
self.onactivate = (event) => event.waitUntil(self.clients.claim());
self.onmessage = (event) => event.waitUntil(welcome(event));

self.onfetch = (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const stored = request.mode === "navigate" ? page(event) : file(event);
  // Whatever goes wrong with the storage, the site works as it would with no worker.
  event.respondWith(stored.catch(() => undefined).then((response) => response ?? fetch(request)));
};

async function welcome({ data: { release, keep }, source }: GreetingEvent): Promise<void> {
  await shelves.note(source.id, release);
  // One at a time, so that nothing is tidied away as it is being stored.
  chores = chores
    .then(async () => {
      if (keep) await shelves.stock(release);
      if (keep) await shelves.tidy((tab) => self.clients.get(tab));
      if ((await shelves.noted(NEWEST)) === release) source.postMessage(release);
    })
    .catch((error) => console.warn(`The site is not yet kept for use offline: ${error.message}`));
  await chores;
}

const pathOf = ({ url }: Request) => decodeURIComponent(url.slice(root.length).replace(/[?#].*/, ""));

/** The server's page if that answers in time, or else the stored one. The tab is then of that page's release. */
async function page(event: FetchEvent): Promise<Response | undefined> {
  const path = pathOf(event.request).replace(/(^|\/)$/, "$1index.html");
  const newest = await shelves.noted(NEWEST);
  // Some hosts take ".html" off their addresses.
  const stored = newest && ((await shelves.find(newest, path)) ?? (await shelves.find(newest, `${path}.html`)));
  if (!stored) return undefined;

  const served = fromServer(event.request).catch(() => undefined);
  event.waitUntil(served);
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const { response, release } = (await Promise.race([served, patience])) ?? { response: stored, release: newest };
  if (release) await shelves.note(event.resultingClientId, release);
  return response;
}

async function fromServer(request: Request): Promise<{ response: Response; release?: string } | undefined> {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.status >= 500) return undefined;
  const release = releaseOf(await response.clone().text());
  if (response.ok && !release) {
    // Something else lives at this address now, such as `hclplay-site serve`.
    await Promise.all([self.registration.unregister(), shelves.discard(() => true)]);
  }
  return { response, release };
}

async function file({ request, clientId }: FetchEvent): Promise<Response | undefined> {
  const path = pathOf(request);
  if (HASHED.test(path)) return (await shelves.findAll(path))[0];
  const release = clientId && (await shelves.noted(clientId));
  if (!release) return undefined;
  // The browser's own cache may hold the file of an earlier release.
  return (await shelves.find(release, path)) ?? fetch(request, { cache: "no-cache" });
}
