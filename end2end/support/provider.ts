import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type Provider from "oidc-provider";

const client = { client_id: "fanfare", client_secret: "a secret: with + and %" } as const;

export interface Profile {
  email: string;
  email_verified: boolean;
  name?: string;
}

/**
 * A real OpenID provider on loopback. It is reached as `localhost`, which to a browser is another site than Fanfare's
 * `127.0.0.1`. Until `open`, it drops every connection.
 */
export class IdentityProvider {
  /** By subject. */
  readonly people = new Map<string, Profile>();
  issuer = "";
  private answer = (request: IncomingMessage, _: ServerResponse): unknown => request.destroy();
  private readonly http = createServer((request, response) => this.answer(request, response));

  async listen(): Promise<void> {
    await once(this.http.listen(0, "127.0.0.1"), "listening");
    this.issuer = `http://localhost:${(this.http.address() as AddressInfo).port}`;
  }

  variables(): Record<string, string> {
    return {
      FANFARE_OIDC_ISSUER: this.issuer,
      FANFARE_OIDC_CLIENT_ID: client.client_id,
      FANFARE_OIDC_CLIENT_SECRET: client.client_secret,
      FANFARE_OIDC_NAME: "Acme",
    };
  }

  /** By default the email is not in the ID token, and must be asked for. */
  async open(consoleUrl: string, { emailInToken = false } = {}): Promise<void> {
    const { Provider } = await import("oidc-provider");
    const provider = new Provider(this.issuer, {
      clients: [{ ...client, redirect_uris: [`${consoleUrl}/sso/callback`] }],
      claims: { email: ["email", "email_verified"], profile: ["name"] },
      conformIdTokenClaims: !emailInToken,
      pkce: { required: () => true },
      jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      // Its own pages load fonts from the internet.
      features: { devInteractions: { enabled: false } },
      renderError: (context, error) => {
        context.body = error;
      },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...this.people.get(sub) }) }),
    });
    const protocol = provider.callback();
    this.answer = (request, response) =>
      request.url?.startsWith("/interaction/") ? askWho(provider, request, response) : protocol(request, response);
  }

  close(): void {
    this.http.closeAllConnections();
    this.http.close();
  }
}

/** An empty subject declines. */
async function askWho(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const accountId = new URL(request.url ?? "", provider.issuer).searchParams.get("subject");
  if (accountId === null) {
    response.setHeader("content-type", "text/html");
    response.end('<form><input name="subject" aria-label="Subject"><button>Answer</button></form>');
  } else if (accountId === "") {
    await provider.interactionFinished(request, response, { error: "access_denied" });
  } else {
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login: { accountId }, consent });
  }
}
