import { Agent, request } from "node:http";
import type { Send } from "./requests.js";

// dynalite wants the parts of a signature, and neither server checks it.
const HEADERS = {
  "content-type": "application/x-amz-json-1.0",
  "x-amz-date": "20240101T000000Z",
  authorization:
    "AWS4-HMAC-SHA256 Credential=bench/20240101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0",
};

/** Posts prepared bodies over keep-alive connections, and leaves the replies unparsed. */
export class BareClient {
  readonly #agent = new Agent({ keepAlive: true });
  readonly #url: URL;

  constructor(url: string) {
    this.#url = new URL(url);
  }

  post(operation: string, body: Buffer): Promise<Buffer[]> {
    const headers = { ...HEADERS, "x-amz-target": `DynamoDB_20120810.${operation}`, "content-length": body.length };
    const { hostname, port } = this.#url;
    return new Promise((resolve, reject) => {
      request({ hostname, port, method: "POST", headers, agent: this.#agent }, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk) => chunks.push(chunk));
        response.on("end", () => {
          if (response.statusCode === 200) resolve(chunks);
          else reject(new Error(`${operation}: ${response.statusCode} ${Buffer.concat(chunks)}`));
        });
      })
        .on("error", reject)
        .end(body);
    });
  }

  readonly send: Send = async (operation, input) =>
    JSON.parse(Buffer.concat(await this.post(operation, Buffer.from(JSON.stringify(input)))).toString());
}
