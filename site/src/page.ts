// What the site adds to the element: the examples, and the link in the address bar.

import examples from "build:examples";
import "./hclplay.ts";
import { mount } from "./app.tsx";

const store = mount(document.querySelector("hcl-playground") as HTMLElement);
store.examples.value = examples;

const hasLink = () => location.hash.includes("=");

if (hasLink()) void store.openLink(location.hash);
else if (examples[0]) store.show(examples[0].scenario);

addEventListener("hashchange", () => {
  if (hasLink()) void store.openLink(location.hash);
});
