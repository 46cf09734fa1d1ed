import type { Hono } from "hono";

export interface Reply {
  readonly status: number;
  readonly body: unknown;
}

/** Sends a request such as `"GET /orgs"`, with a JSON body. */
export type Send = (line: string, body?: object) => Promise<Reply>;

/** Calls the API in process, with no socket. */
export function connect(app: Hono, token?: string): Send {
  return async (line, body) => {
    const [method, path = "/"] = line.split(" ");
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await app.request(path, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, body: response.status === 204 ? undefined : await response.json() };
  };
}
