// Asking the server that this page came from.

/** The server refused a request, or could not be reached. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} hint
   * @param {number} status The HTTP status, or 0 if there was no reply.
   */
  constructor(message, hint, status) {
    super(message);
    this.hint = hint;
    this.status = status;
  }
}

/**
 * Sends a GET, or a POST of `body` as JSON.
 * @param {string} token
 * @param {string} route
 * @param {object} [body]
 */
export async function request(token, route, body) {
  const headers = { Authorization: `Bearer ${token}` };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
  const reply = await fetch(route, options).catch(() => {
    throw new Refusal("rea does not answer", "check that it still runs, and that its port is still forwarded", 0);
  });
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({ error: { message: reply.statusText } }));
  throw new Refusal(error.message, error.hint ?? "", reply.status);
}
