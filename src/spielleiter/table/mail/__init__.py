"""Mail formats and protocols: parsing, composing, IMAP and SMTP."""
