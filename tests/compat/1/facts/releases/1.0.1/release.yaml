date: 2026-01-20
previous: 1.0.0
withdrawn: Use 2.0.0.
