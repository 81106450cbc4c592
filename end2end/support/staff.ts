import { createHmac } from "node:crypto";
import type { Page } from "@playwright/test";
import { call, expect } from ".";

export async function signIn(page: Page, email: string, password: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

export async function sendCode(page: Page, code: string): Promise<void> {
  await page.getByLabel("Code").fill(code);
  await page.getByRole("button", { name: "Verify" }).click();
}

/** What an authenticator app shows (RFC 6238), so many steps of 30 seconds from now. */
export function appCode(secret: string, steps = 0): string {
  const bits = [...secret].map((letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2));
  const bytes =
    bits
      .map((five) => five.padStart(5, "0"))
      .join("")
      .match(/.{8}/g) ?? [];
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + steps));
  const mac = createHmac("sha1", Buffer.from(bytes.map((byte) => Number.parseInt(byte, 2))))
    .update(counter)
    .digest();
  return String((mac.readUInt32BE(mac.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

/** Turns two-factor sign-in on without the page, and gives the recovery codes. */
export async function enrol({ request }: Page): Promise<string[]> {
  await call(request, "account/two-factor/begin", {});
  const { enrolment } = await call<{ enrolment: { secret: string } }>(request, "account/read", {});
  return call(request, "account/two-factor/confirm", { code: appCode(enrolment.secret) });
}

export async function expectOverview(page: Page): Promise<void> {
  await expect(page.getByRole("heading", { name: "Overview", level: 1 })).toBeVisible();
}
