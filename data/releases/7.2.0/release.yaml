date: 2026-01-21
previous: 7.1.1
