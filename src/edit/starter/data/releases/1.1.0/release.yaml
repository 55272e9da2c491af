date: 2026-05-12
previous: 1.0.0   # the release that this one is compared with
meta: {applies-to: [Linux, Windows]}   # free-form; `applies-to` is shown under the title
