/** An element that the page is built with. */
export const find = <T extends HTMLElement = HTMLElement>(selector: string): T => document.querySelector(selector) as T;

export const findAll = <T extends HTMLElement = HTMLElement>(selector: string): T[] => [
  ...document.querySelectorAll<T>(selector),
];
