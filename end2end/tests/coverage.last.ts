import { expect, test } from "@playwright/test";
import { inspectedRoutes, routes } from "../support/routes";

test("some test has inspected each route", () => {
  const inspected = inspectedRoutes();
  expect(routes().length).toBeGreaterThan(30);
  expect(routes().filter((route) => !inspected.has(route))).toEqual([]);
});
