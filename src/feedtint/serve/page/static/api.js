// Talks to the server. Where it needs a token, the browser asks for it and sends it.

// Unlike the page's own address, this holds no password, which fetch would refuse.
const address = (path) => new URL(`page/${path}`, location.origin + location.pathname);
const UNREACHABLE = "The server does not answer. Is it still running?";
const BUSY = [429, 503];
const RETRIES = 2;

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export async function request(path, options = {}, retries = RETRIES) {
  const answer = await fetch(address(path), options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (answer.ok) return answer;
  if (retries && BUSY.includes(answer.status)) {
    await pause(1000);
    return request(path, options, retries - 1);
  }
  const { detail } = await answer.json().catch(() => ({}));
  const said = answer.status === 401 ? "Reload the page, and give the token as the password." : detail;
  throw Object.assign(new Error(said ?? `The server answered ${answer.status}.`), { status: answer.status });
}

export const get = async (path, signal) => (await request(path, { signal })).json();

export async function post(path, value, signal) {
  const body = value instanceof Blob ? value : JSON.stringify(value, wellFormed);
  return (await request(path, { method: "POST", body, signal })).json();
}

/** Half of a surrogate pair can be pasted, and the server refuses it. */
const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);

/** The figures that the server drew. The browser parses them, so no string here is markup. */
export function figures(path) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("GET", address(path));
    call.responseType = "document";
    call.onload = () => resolve([...(call.response?.querySelectorAll("figure") ?? [])]);
    call.onerror = () => reject(new Error(UNREACHABLE));
    call.send();
  });
}

/** Gives a function that runs `ask`, and then `show` or `fail` unless it has been called again. */
export function newestOnly(show, fail) {
  let running;
  return async (ask) => {
    running?.abort();
    const { signal } = (running = new AbortController());
    try {
      const answer = await ask(signal);
      if (!signal.aborted) show(answer);
    } catch (error) {
      if (!signal.aborted) fail(error);
    }
  };
}
