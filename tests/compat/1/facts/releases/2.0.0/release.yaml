date: 2026-03-01
previous: 1.0.0
meta: {applies-to: [Linux], tag: orbit-2}
corrections:
  - {date: 2026-03-04, text: The Nova 300 was missing.}
