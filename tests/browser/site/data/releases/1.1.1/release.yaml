date: 2026-02-02
previous: 1.1.0
meta: {applies-to: Linux}
corrections:
  - {date: 2026-02-09, text: A system was listed **in error**.}
