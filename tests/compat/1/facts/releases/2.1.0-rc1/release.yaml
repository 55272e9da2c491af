date: 2026-04-01
previous: 2.0.0
stream: preview
