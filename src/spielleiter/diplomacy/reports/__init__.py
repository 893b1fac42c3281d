"""What people read: order checks, reports, map scenes and position files."""
