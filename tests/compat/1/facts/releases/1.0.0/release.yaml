date: 2026-01-05
page: first
