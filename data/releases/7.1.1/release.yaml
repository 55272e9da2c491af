# It follows 7.1.0, which is not in this example.
date: 2025-11-26
meta: {applies-to: [Linux]}
