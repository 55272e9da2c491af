date: 2026-02-01
previous: 1.0.0
withdrawn: It loses data.
