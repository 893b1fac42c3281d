// Talking to Spielleiter.

import { toast } from "viewer/components.js";
import { language } from "viewer/language.js";
import { tell } from "./messages.js";

/** The reply, or null once the failure has been shown. With a body, it is a POST. */
export async function ask(path, body) {
  const headers = { "accept-language": language, "content-type": "application/json" };
  try {
    const response = await fetch(`api/${path}`, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
    if (response.ok) return await response.json();
    const { status } = response;
    toast([400, 503].includes(status) ? await response.text() : tell("serverError", { status }), "error");
  } catch {
    toast(tell("offline"), "error");
  }
  return null;
}
