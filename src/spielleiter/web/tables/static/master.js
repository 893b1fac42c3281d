import "./submit_once.js";

// Incoming and outgoing server by the address's domain. They are suggestions; the account test checks them.
const SERVERS = new Map([
  ["gmail.com", ["imap.gmail.com", "smtp.gmail.com"]],
  ["gmx.de", ["imap.gmx.net", "mail.gmx.net"]],
  ["gmx.net", ["imap.gmx.net", "mail.gmx.net"]],
  ["mailbox.org", ["imap.mailbox.org", "smtp.mailbox.org"]],
  ["posteo.de", ["posteo.de", "posteo.de"]],
  ["t-online.de", ["secureimap.t-online.de", "securesmtp.t-online.de"]],
  ["web.de", ["imap.web.de", "smtp.web.de"]],
]);

const account = document.querySelector('form[data-act="account"]')?.elements;
account?.address.addEventListener("change", () => {
  const servers = SERVERS.get(account.address.value.trim().toLowerCase().split("@").pop());
  if (servers && !account.imap_host.value && !account.smtp_host.value) {
    [account.imap_host.value, account.smtp_host.value] = servers;
  }
});

// The browser cannot point at a wrong value that is folded away.
document.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
