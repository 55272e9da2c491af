# The folder's name is the version. The first release has no `previous`.
date: 2026-02-10
meta: {applies-to: [Linux]}
