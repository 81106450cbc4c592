import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export interface ServerOptions {
  demo?: boolean;
  variables?: Record<string, string>;
}

const binary = resolve(process.env.FANFARE_BIN ?? join(import.meta.dirname, "../../target/debug/fanfare"));

/** The real binary, with its private Postgres and Redis in a directory of its own. */
export class Server {
  readonly key: string = randomBytes(24).toString("hex");
  url = "";
  /** The printed link that creates the first admin. */
  setupLink = "";
  /** Everything that it has printed. */
  log = "";
  private readonly directory: string = mkdtempSync(join(tmpdir(), "fanfare-"));
  private process?: ChildProcess;

  constructor(private readonly options: ServerOptions) {
    // Under root, Postgres runs as another user, who must reach its files.
    chmodSync(this.directory, 0o755);
  }

  /** Begins with the data of another, which has stopped. Node's own copying would lose the files' owners. */
  copyFrom(original: Server): void {
    execFileSync("cp", ["-pR", join(original.directory, "data"), this.directory]);
  }

  /** A second start takes the first one's port. */
  async start(): Promise<void> {
    const isFirst = this.url === "";
    const listen = isFirst ? "127.0.0.1:0" : new URL(this.url).host;
    const flags = ["--data-dir", join(this.directory, "data"), "--listen", listen];
    const inherited = Object.entries(process.env).filter(([name]) => !/^FANFARE_(?!PROGRAMS_DIR)/.test(name));
    const child = spawn(binary, ["serve", ...flags, ...(this.options.demo ? ["--demo"] : [])], {
      env: { ...Object.fromEntries(inherited), FANFARE_BOOTSTRAP_KEY: this.key, ...this.options.variables },
    });
    this.process = child;
    await new Promise<void>((ready, fail) => {
      let printed = "";
      child.stderr.on("data", (text: Buffer) => {
        this.log += text;
      });
      child.stdout.on("data", (text: Buffer) => {
        this.log += text;
        printed += text;
        const url = /listening on (\S+)\n/.exec(printed)?.[1];
        this.setupLink = /(\S+\/join\?token=\S+)\n/.exec(printed)?.[1] ?? this.setupLink;
        if (url && this.setupLink) {
          this.url = url;
          ready();
        }
      });
      child.on("error", fail);
      child.on("exit", (code) => fail(new Error(`fanfare exited with ${code}:\n${this.log}`)));
    });
  }

  async stop(): Promise<void> {
    if (this.process?.kill("SIGTERM")) {
      await once(this.process, "exit");
    }
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.directory, { recursive: true, force: true });
  }
}

/**
 * A new installation and a new demo, each made when it is first needed. Creating a database, and deleting one that was
 * written through to the disk, takes longer than most tests. A copy is quick at both.
 */
export class Originals {
  private readonly made = new Map<boolean, Server>();

  async get(demo: boolean): Promise<Server> {
    let original = this.made.get(demo);
    if (!original) {
      original = new Server({ demo });
      this.made.set(demo, original);
      await original.start();
      await original.stop();
    }
    return original;
  }

  async remove(): Promise<void> {
    await Promise.all([...this.made.values()].map((original) => original.remove()));
  }
}
