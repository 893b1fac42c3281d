"""Mail itself: reading it, judging where it came from, and speaking IMAP and SMTP."""
