date: 2026-03-01
previous: 1.0.0
stream: preview
