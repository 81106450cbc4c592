import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { Server } from "./server";

/** The last two are where scripts/install.sh puts Postgres. */
const PATH: string = [
  process.env.FANFARE_PROGRAMS_DIR,
  process.env.PATH,
  "/opt/fanfare/programs/bin",
  join(homedir(), ".local/share/fanfare/programs/bin"),
]
  .filter(Boolean)
  .join(delimiter);

/** Runs on the server's private Postgres, to bring about what the product cannot be asked for, such as a fault. */
export function sql(server: Server, statement: string): void {
  const sockets = join(/The data directory is (.+)\n/.exec(server.log)?.[1] ?? "", "sockets");
  execFileSync("psql", ["-h", sockets, "-U", "fanfare", "-c", statement, "postgres"], { env: { PATH }, stdio: "pipe" });
}
