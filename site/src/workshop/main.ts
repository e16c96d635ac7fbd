// The one script of every page of a workshop. It stays small: the playground is imported once the page is drawn.

export {};
