import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";

/** The console's routes, such as `/users/:id`, from its source. */
export function routes(): string[] {
  const source = readFileSync(join(import.meta.dirname, "../../app/src/pages/mod.rs"), "utf8");
  return [...source.matchAll(/path!\("(.+?)"\)/g)].flatMap((match) => match[1] ?? []);
}

export function recordInspection(path: string): void {
  mkdirSync(test.info().project.outputDir, { recursive: true });
  appendFileSync(record(), `${path}\n`);
}

/** Those that this run's tests have inspected. As in the router, a path belongs to the first route that fits it. */
export function inspectedRoutes(): Set<string | undefined> {
  const fits = (path: string, route: string): boolean => new RegExp(`^${route.replace(/:\w+/g, "[^/]+")}$`).test(path);
  const paths = readFileSync(record(), "utf8").split("\n");
  const all = routes();
  return new Set(paths.map((path) => all.find((route) => fits(path, route))));
}

/** Playwright empties this directory before each run. */
function record(): string {
  return join(test.info().project.outputDir, "inspected.txt");
}
