/** Calls `/v1` as a customer's server would. Any answer but a success throws. */
export class Api {
  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  get<T>(path: string): Promise<T> {
    return this.call("GET", path);
  }

  post<T>(path: string, body?: unknown): Promise<T> {
    return this.call("POST", path, body);
  }

  put<T>(path: string, body?: unknown): Promise<T> {
    return this.call("PUT", path, body);
  }

  patch<T>(path: string, body: unknown): Promise<T> {
    return this.call("PATCH", path, body);
  }

  delete<T>(path: string): Promise<T> {
    return this.call("DELETE", path);
  }

  /** Waits until everything sent so far shows in reads. */
  async settle(): Promise<void> {
    const status = await this.get<{ idle: boolean }>("/v1/status?wait=30");
    if (!status.idle) {
      throw new Error(`the server did not settle: ${JSON.stringify(status)}`);
    }
  }

  /** The answer whatever its status, for a test that expects a refusal. */
  send(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}`, "content-type": "application/json" };
    return fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
  }

  private async call<T>(method: string, path: string, body?: unknown): Promise<T> {
    const response = await this.send(method, path, body);
    const text = await response.text();
    if (!response.ok) {
      throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    }
    return JSON.parse(text || "null");
  }
}
