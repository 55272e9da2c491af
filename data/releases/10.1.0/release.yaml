date: 2026-10-05
previous: 10.0.0
meta: {applies-to: [Linux, Windows], tag: therock-10.1}
