// The Web Worker.

import { answerer } from "./answer.ts";

const answer = answerer((message, transfer) => postMessage(message, { transfer }));

self.onmessage = ({ data }) => answer(data);
