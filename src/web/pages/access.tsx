import { Carried, Field } from "../parts/fields.tsx";

export function SignInPage({ next, refused }: { next: string; refused: boolean }) {
  return (
    <form class="card narrow" method="post" action="/sign-in">
      {refused && (
        <p class="missed" role="alert">
          That token is unknown or revoked.
        </p>
      )}
      <div class="fields">
        <Field
          label="Token"
          name="token"
          type="password"
          required
          autofocus
          autocomplete="current-password"
        />
        <Carried query={{ next }} />
        <button type="submit">Sign in</button>
      </div>
      <p class="quiet">
        An admin makes a team's token with <code>tieout tokens create</code>. The first admin token is in the
        file <code>admin-token</code> in the service's data folder.
      </p>
    </form>
  );
}

export function ProblemPage({ detail, requestId }: { detail: string; requestId: string }) {
  return (
    <div class="card notice">
      <p role="alert">{detail}</p>
      <p class="quiet">
        Request <code>{requestId}</code>
      </p>
    </div>
  );
}
