import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import type { User } from "../schema.generated.js";

type Credentials = Pick<User, "salt" | "passwordHash">;

/** One of the settings that OWASP recommends for scrypt. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

/** Stands in for an unknown user, so that refusing one takes as long as refusing a wrong password. */
const NOBODY: Credentials = { salt: randomBytes(16), passwordHash: randomBytes(32) };

function derive(password: string, salt: Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize(), salt, 32, COST, (error, hash) => (error ? reject(error) : resolve(hash)));
  });
}

export async function hashPassword(password: string): Promise<Credentials> {
  const salt = randomBytes(16);
  return { salt, passwordHash: await derive(password, salt) };
}

export async function isPassword(password: string, { salt, passwordHash }: Credentials = NOBODY): Promise<boolean> {
  return timingSafeEqual(await derive(password, salt), passwordHash);
}

export const newToken = (): string => randomBytes(32).toString("base64url");

export const hashToken = (token: string): string => createHash("sha256").update(token).digest("base64url");
