import { parentPort } from "node:worker_threads";
import { answerer } from "../evaluator/answer.ts";

parentPort?.on(
  "message",
  answerer((message, transfer) => parentPort?.postMessage(message, transfer)),
);
