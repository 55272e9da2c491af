# It follows 7.10.0, which is not in this example.
date: 2026-02-11
stream: preview
meta: {applies-to: [Linux, Windows]}
