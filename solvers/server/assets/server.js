// Asking the server. job_request.py lists the events.
import { visitor } from "./work.js";

const key = new URLSearchParams(location.search).get("key");
const headers = { Authorization: `Bearer ${key}`, Visitor: visitor };
const UNREACHABLE = "the server cannot be reached; your work is kept in this browser";

export class Problem extends Error {}

async function answered(address, options) {
  const response = await fetch(address, options);
  if (response.ok) return response;
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Problem(isOurs ? await response.text() : UNREACHABLE);
}

export function inWords(error) {
  return error instanceof Problem ? error.message : UNREACHABLE;
}

export async function publicInstance(name) {
  return (await answered(`instance?${new URLSearchParams({ name })}`, { headers })).text();
}

// To abort the signal ends the job.
export async function* events(request, signal) {
  const options = { method: "POST", headers, body: JSON.stringify(request), signal };
  const { body } = await answered("jobs", options);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let isWhole = false;
  for (let piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      if (event.error) throw new Problem(event.error);
      isWhole ||= event.end;
      yield event;
    }
  }
  if (!isWhole) throw new Problem(UNREACHABLE);
}
