// Talking to Spielleiter.

import { toast } from "viewer/components.js";
import { tell } from "./messages.js";

/** The reply, or null once the failure has been shown. With a body, it is a POST. */
export async function ask(path, body) {
  const sent = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(`api/${path}`, sent);
    if (response.ok) return await response.json();
    toast(await response.text(), "error");
  } catch {
    toast(tell("offline"), "error");
  }
  return null;
}
